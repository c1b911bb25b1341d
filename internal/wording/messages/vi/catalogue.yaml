# The texts of the checks. A text that several checks share is written once, with &name, and used with *name.
check.delivery.out-success.title: "chấp nhận SUCCESS của lệnh chuyển tiền OUT"
check.delivery.out-success.sends: "transfer.completed SUCCESS cho một lệnh OUT đang chờ."
check.delivery.out-success.expects: "2xx. Nếu có probe, số dư tăng đúng bằng số tiền và lệnh là SUCCESS."
check.delivery.out-success.fix: "OUT chuyển tiền từ nền tảng sang bạn: cộng tiền một lần cho người dùng của lệnh, và đánh dấu lệnh trong cùng transaction."
check.delivery.in-success.title: "chấp nhận SUCCESS của lệnh chuyển tiền IN"
check.delivery.in-success.sends: "transfer.completed SUCCESS cho một lệnh IN đang chờ."
check.delivery.in-success.expects: "2xx. Nếu có probe, số dư thấp hơn trước khi có lệnh đúng bằng số tiền, và không còn khoản tạm giữ nào."
check.delivery.in-success.fix: "IN chuyển tiền từ bạn sang nền tảng: trừ tiền một lần, khi tạo lệnh hoặc khi lệnh thành công, và trừ hẳn khoản tạm giữ."
check.delivery.out-failed.title: "chấp nhận FAILED của lệnh chuyển tiền OUT"
check.delivery.out-failed.sends: "transfer.completed FAILED cho một lệnh OUT đang chờ."
check.delivery.out-failed.expects: "2xx. Nếu có probe, số dư giữ nguyên và lệnh là FAILED."
check.delivery.out-failed.fix: "Mã trạng thái cho biết bạn đã xử lý thông báo, chứ không phải lệnh chuyển tiền đã thành công: hãy trả 2xx. OUT thất bại chưa chuyển gì, nên không trả tiền."
check.delivery.in-failed.title: "chấp nhận FAILED của lệnh chuyển tiền IN"
check.delivery.in-failed.sends: "transfer.completed FAILED cho một lệnh IN đang chờ."
check.delivery.in-failed.expects: "2xx. Nếu có probe, số dư trở về như trước khi có lệnh, và lệnh là FAILED."
check.delivery.in-failed.fix: "Trả 2xx cho FAILED mà bạn đã xử lý, và trả lại khoản đã trừ hoặc tạm giữ khi tạo lệnh."
check.delivery.reversal.title: "chấp nhận cả hai thông báo của một lần đảo giao dịch"
check.delivery.reversal.sends: "SUCCESS, rồi reverse.completed SUCCESS, rồi REVERSED của lệnh chuyển tiền, theo từng chiều."
check.delivery.reversal.expects: "2xx cho mỗi lần gửi. Nếu có probe, lệnh chuyển tiền được hoàn tác đúng một lần và ở trạng thái REVERSED."
check.delivery.reversal.fix: &delivery-reversal-fix "reverse.completed SUCCESS và REVERSED của lệnh chuyển tiền cùng báo về một lần biến động tiền. Lock dòng của lệnh chuyển tiền, chỉ hoàn tác nếu nó đã được ghi sổ và chưa bị hoàn tác, và chuyển tiền ngược với chiều của lệnh đó."
check.delivery.reverse-failed.title: "chấp nhận FAILED của lệnh đảo"
check.delivery.reverse-failed.sends: "SUCCESS, rồi reverse.completed FAILED."
check.delivery.reverse-failed.expects: "2xx cho mỗi lần gửi. Nếu có probe, lệnh chuyển tiền vẫn giữ nguyên."
check.delivery.reverse-failed.fix: "Xử lý reverse.completed với cả hai trạng thái. FAILED kết thúc lệnh đảo, và giữ nguyên lệnh chuyển tiền."
check.delivery.dead.title: "chấp nhận transfer.dead, và không coi nó là thành công hay thất bại"
check.delivery.dead.sends: "transfer.dead cho một lệnh đang chờ, ở mỗi chiều."
check.delivery.dead.expects: "2xx. Nếu có probe, số dư và tiền tạm giữ (nếu có) giữ nguyên."
check.delivery.dead.fix: "DEAD nghĩa là chưa biết kết quả. Hãy ghi lại để người xử lý và trả 2xx; không cộng tiền, không hoàn tiền, không giải phóng tiền tạm giữ."
check.delivery.all-out.title: "chấp nhận kết quả của lệnh chuyển tiền ALL_OUT"
check.delivery.all-out.sends: "SUCCESS cho một lệnh ALL_OUT, và FAILED cho một lệnh ALL_OUT khác."
check.delivery.all-out.expects: "2xx cho từng sự kiện. Nếu có probe, lệnh đầu được cộng tiền còn lệnh thứ hai thì không."
check.delivery.all-out.fix: "Lệnh ALL_OUT không có số tiền riêng để so sánh: hãy lấy số tiền của sự kiện."
check.delivery.old-event.title: "chấp nhận lần gửi lại muộn của sự kiện đã cũ một ngày"
check.delivery.old-event.sends: "Một body có các mốc thời gian bên trong đã cũ một ngày, gửi với X-Agent-Timestamp mới."
check.delivery.old-event.expects: &delivery-old-event-expects "2xx. Nếu có probe, sự kiện được áp dụng một lần."
check.delivery.old-event.fix: "Chỉ áp cửa sổ thời gian cho header X-Agent-Timestamp. ts, completedAt và occurredAt được cố định cùng với body."
check.delivery.fractional-time.title: "chấp nhận completedAt có phần lẻ của giây"
check.delivery.fractional-time.sends: "Các sự kiện SUCCESS có completedAt với 1, 3, 6 và 9 chữ số thập phân."
check.delivery.fractional-time.expects: *delivery-old-event-expects
check.delivery.fractional-time.fix: "completedAt là thời gian theo RFC 3339, có thể có phần lẻ. Hãy đọc nó bằng Instant.parse, new DateTimeImmutable hoặc Date.parse, đừng dùng pattern cố định."
check.delivery.large-user-id.title: "chấp nhận platformUserId vượt quá 32 bit"
check.delivery.large-user-id.sends: "Một sự kiện cho người dùng có platformUserId bắt đầu bằng 9."
check.delivery.large-user-id.expects: *delivery-old-event-expects
check.delivery.large-user-id.fix: "platformUserId có mười chữ số. Hãy giữ nó ở kiểu chuỗi hoặc long, đừng dùng int."
check.delivery.no-environment.title: "coi sự kiện không có environment là sự kiện PRODUCTION"
check.delivery.no-environment.sends: "Trong lần chạy PRODUCTION, một sự kiện không có trường environment."
check.delivery.no-environment.expects: *delivery-old-event-expects
check.delivery.no-environment.fix: "Các thông báo PRODUCTION cũ không có trường này. Hãy hiểu thiếu environment là PRODUCTION."
check.delivery.fifty-at-once.title: "tiếp nhận năm mươi sự kiện cùng một lúc"
check.delivery.fifty-at-once.sends: "Năm mươi người dùng, mỗi người một sự kiện, tất cả được gửi cùng lúc."
check.delivery.fifty-at-once.expects: "Từng sự kiện đều được chấp nhận và áp dụng một lần. Sẽ có khuyến nghị nếu sự kiện nào phải gửi lại vì lý do khác 429 hoặc 502 đến 504."
check.delivery.fifty-at-once.fix: "Không dùng chung buffer hay kết nối giữa các request, và hãy chờ đến khi có kết nối database. Khi quá tải, trả 503, tuyệt đối không trả 2xx."
check.delivery.in-time.title: "phản hồi trong thời hạn timeout"
check.delivery.in-time.sends: "Một SUCCESS, một FAILED và một cảnh báo thanh lý, mỗi sự kiện được gửi khi không có request nào khác. Sự kiện nào bị phản hồi trễ sẽ được thử thêm một lần."
check.delivery.in-time.expects: "Mỗi phản hồi đều đến trong --timeout."
check.delivery.in-time.fix: "Tài liệu hướng dẫn cho 5 giây để phản hồi cảnh báo thanh lý và không nêu giới hạn cho sự kiện tiền; áp --timeout cho mọi sự kiện là quy tắc riêng của hookcert. Lưu sự kiện rồi phản hồi; việc gửi e-mail và gọi dịch vụ khác hãy làm trong job."
check.delivery.first-attempt.title: "không cần gửi lại đối với sự kiện hợp lệ thông thường"
check.delivery.first-attempt.sends: "Ba sự kiện mới. Các sự kiện hợp lệ của mọi mục kiểm tra khác cũng được tính."
check.delivery.first-attempt.expects: "2xx ngay lần thử đầu, trừ khi sự kiện đến sớm, tranh chấp với request khác hoặc gặp giới hạn tốc độ."
check.delivery.first-attempt.fix: "Xem log của bạn để biết vì sao lần thử đầu thất bại. Nền tảng chỉ thử 8 lần, nên từ chối vô cớ có thể làm mất sự kiện."
check.delivery.pretty-printed.title: "chấp nhận body được pretty-print"
check.delivery.pretty-printed.sends: "Các sự kiện được thụt lề bằng dấu cách và LF, và bằng tab và CRLF."
check.delivery.pretty-printed.expects: *delivery-old-event-expects
check.delivery.pretty-printed.fix: &delivery-pretty-printed-fix "Xác minh chữ ký trên đúng các byte nhận được (php://input, express.raw(), @RequestBody kiểu byte[]), trước khi bất kỳ parser, filter hay middleware nào động đến chúng, rồi đọc chúng bằng một JSON parser thực thụ."
check.delivery.keys-reordered.title: "chấp nhận body có các key theo thứ tự khác"
check.delivery.keys-reordered.sends: "Một sự kiện có các key bị xáo thứ tự."
check.delivery.keys-reordered.expects: *delivery-old-event-expects
check.delivery.keys-reordered.fix: *delivery-pretty-printed-fix
check.delivery.blanks.title: "chấp nhận khoảng trắng quanh các giá trị"
check.delivery.blanks.sends: "Một sự kiện có khoảng trắng ở hai bên mỗi giá trị, và phần lý do bắt đầu và kết thúc bằng khoảng trắng."
check.delivery.blanks.expects: *delivery-old-event-expects
check.delivery.blanks.fix: "Xác minh chữ ký trên đúng các byte nhận được (php://input, express.raw(), @RequestBody kiểu byte[]), trước khi bất kỳ parser, filter hay middleware nào động đến chúng, rồi đọc chúng bằng một JSON parser thực thụ. Trong Laravel, TrimStrings làm thay đổi dữ liệu đầu vào đã parse."
check.delivery.final-newline.title: "chấp nhận khoảng trắng quanh body"
check.delivery.final-newline.sends: "Các sự kiện kết thúc bằng LF, kết thúc bằng CRLF, và bắt đầu bằng dấu cách."
check.delivery.final-newline.expects: *delivery-old-event-expects
check.delivery.final-newline.fix: "Đừng trim body hay đọc nó theo từng dòng. Xác minh chữ ký trên đúng các byte nhận được (php://input, express.raw(), @RequestBody kiểu byte[]), trước khi bất kỳ parser, filter hay middleware nào động đến chúng, rồi đọc chúng bằng một JSON parser thực thụ."
check.delivery.escapes.title: "chấp nhận escape dạng \\u"
check.delivery.escapes.sends: "Một sự kiện có mọi ký tự trong các giá trị được escape dạng \\u, và một sự kiện có chữ Hán, emoji và dấu gạch chéo được escape theo cách của PHP."
check.delivery.escapes.expects: *delivery-old-event-expects
check.delivery.escapes.fix: *delivery-pretty-printed-fix
check.delivery.extra-fields.title: "bỏ qua các trường nó không biết"
check.delivery.extra-fields.sends: "Một sự kiện có thêm một trường văn bản mới và một object mới."
check.delivery.extra-fields.expects: *delivery-old-event-expects
check.delivery.extra-fields.fix: "Nền tảng có thể thêm trường. Trong Jackson, hãy tắt FAIL_ON_UNKNOWN_PROPERTIES; trong schema, hãy cho phép thuộc tính bổ sung."
check.delivery.unicode.title: "chấp nhận văn bản tiếng Trung và tiếng Việt không escape"
check.delivery.unicode.sends: "Các sự kiện FAILED có lý do chứa UTF-8 thô, với dấu ở dạng dựng sẵn và dạng tổ hợp."
check.delivery.unicode.expects: *delivery-old-event-expects
check.delivery.unicode.fix: &delivery-unicode-fix "Xác minh chữ ký trên byte thô, đọc chúng theo UTF-8, và bind văn bản làm tham số vào một cột chứa được nó (utf8mb4 trong MySQL)."
check.delivery.emoji.title: "chấp nhận emoji"
check.delivery.emoji.sends: "Một FAILED có phần lý do chứa các ký tự dài bốn byte UTF-8."
check.delivery.emoji.expects: *delivery-old-event-expects
check.delivery.emoji.fix: *delivery-unicode-fix
check.delivery.markup.title: "chấp nhận <, > và & trong văn bản"
check.delivery.markup.sends: "Một FAILED có phần lý do chứa <, > và &."
check.delivery.markup.expects: *delivery-old-event-expects
check.delivery.markup.fix: "Đừng áp filter XSS và HTML escape cho route này. Xác minh chữ ký trên đúng các byte nhận được (php://input, express.raw(), @RequestBody kiểu byte[]), trước khi bất kỳ parser, filter hay middleware nào động đến chúng, rồi đọc chúng bằng một JSON parser thực thụ."
check.delivery.punctuation.title: "chấp nhận dấu nháy, dấu gạch chéo ngược và ký tự xuống dòng trong văn bản"
check.delivery.punctuation.sends: "Các sự kiện FAILED có phần lý do chứa ', \", \\, %%, +, $, dấu ngoặc nhọn, tab và ký tự xuống dòng."
check.delivery.punctuation.expects: *delivery-old-event-expects
check.delivery.punctuation.fix: "Coi lý do là dữ liệu: bind nó trong SQL, tuyệt đối không dùng nó làm format string, và đừng URL-decode hay unescape body."
check.delivery.reason-lengths.title: "chấp nhận lý do dài đến 256 ký tự"
check.delivery.reason-lengths.sends: "Các sự kiện FAILED có phần lý do dài 256 và 255 ký tự, và các độ dài quanh 64 và 128. Lý do dài 257 ký tự chỉ dẫn đến khuyến nghị."
check.delivery.reason-lengths.expects: *delivery-old-event-expects
check.delivery.reason-lengths.fix: "Lưu lý do trong cột TEXT, hoặc cắt nó theo độ dài của cột trước khi lưu."
check.delivery.long-reason.title: "chấp nhận lý do dài 16 KB"
check.delivery.long-reason.sends: "Một FAILED có phần lý do dài như một stack trace."
check.delivery.long-reason.expects: *delivery-old-event-expects
check.delivery.long-reason.fix: "Lưu lý do trong cột TEXT hoặc cắt ngắn nó, và cho route nhận được body 64 KB."
check.delivery.nul-in-text.title: "chấp nhận \\u0000 trong văn bản"
check.delivery.nul-in-text.sends: "Một FAILED có phần lý do chứa \\u0000."
check.delivery.nul-in-text.expects: *delivery-old-event-expects
check.delivery.nul-in-text.fix: "text và jsonb của PostgreSQL không chứa được U+0000. Hãy giữ body thô ở dạng text hoặc bytea, và loại ký tự này khỏi các giá trị bạn lưu."
check.delivery.lone-surrogate.title: "chấp nhận một nửa cặp surrogate trong văn bản"
check.delivery.lone-surrogate.sends: "Một FAILED có phần lý do kết thúc bằng \\ud83d, như khi một emoji bị cắt đôi."
check.delivery.lone-surrogate.expects: *delivery-old-event-expects
check.delivery.lone-surrogate.fix: "json_decode của PHP và jsonb của PostgreSQL từ chối surrogate đứng lẻ. Sau khi xác minh chữ ký, hãy thay surrogate đó bằng \\ufffd trước khi parse."
check.delivery.split-write.title: "chấp nhận body đến thành hai phần"
check.delivery.split-write.sends: "Một sự kiện được gửi với quãng dừng ở giữa, và hai sự kiện có quãng dừng nằm giữa một ký tự."
check.delivery.split-write.expects: *delivery-old-event-expects
check.delivery.split-write.fix: "Đọc cho đến hết body, và ghép các phần ở dạng byte (Buffer.concat, readAllBytes) rồi mới decode."
check.delivery.leading-zeros.title: "chấp nhận chữ ký bắt đầu bằng các số 0"
check.delivery.leading-zeros.sends: "Các sự kiện có nonce được chọn sao cho chữ ký đúng bắt đầu bằng 00, và bằng ff."
check.delivery.leading-zeros.expects: *delivery-old-event-expects
check.delivery.leading-zeros.fix: "BigInteger.toString(16) bỏ các số 0 ở đầu, nên cứ mười sáu lần gửi hợp lệ thì từ chối một. Hãy dùng HexFormat.of().formatHex, hoặc %%02x cho từng byte."
check.delivery.header-case.title: "đọc tên header không phân biệt hoa thường"
check.delivery.header-case.sends: "Các sự kiện có tên ba header viết thường, và viết hoa."
check.delivery.header-case.expects: *delivery-old-event-expects
check.delivery.header-case.fix: "Tên header không phân biệt hoa thường, và proxy HTTP/2 chuyển chúng thành chữ thường. Hãy dùng getter của framework, đừng dùng mảng chứa tên đúng như được gửi."
check.delivery.chunked.title: "chấp nhận body dạng chunked"
check.delivery.chunked.sends: "Một sự kiện có Transfer-Encoding: chunked và không có Content-Length."
check.delivery.chunked.expects: *delivery-old-event-expects
check.delivery.chunked.fix: "Đọc hết body, và đừng dựa vào Content-Length: proxy có thể bỏ header này."
check.delivery.charset.title: "chấp nhận Content-Type có charset"
check.delivery.charset.sends: "Một sự kiện gửi với application/json; charset=UTF-8."
check.delivery.charset.expects: *delivery-old-event-expects
check.delivery.charset.fix: "So sánh media type mà không tính các tham số của nó, hoặc đừng kiểm tra nó: điều quan trọng là chữ ký."
check.delivery.keeps-answering.title: "vẫn tiếp nhận sự kiện hợp lệ sau nhiều sự kiện mà nó phải bỏ qua"
check.delivery.keeps-answering.sends: "Mười sáu lượt gồm một SUCCESS rồi một DEAD đến muộn, sau đó là một sự kiện mới. Mọi thứ khác mà lần chạy gửi cũng được tính."
check.delivery.keeps-answering.expects: "Sự kiện mới được chấp nhận. Không có lúc nào mọi sự kiện hợp lệ đều bị trả lỗi suốt một khoảng dài bằng --deadline."
check.delivery.keeps-answering.fix: "Hãy giải phóng mọi kết nối, transaction và lock ở mọi nhánh, kể cả chỗ return sớm với sự kiện không làm thay đổi gì."
check.delivery.stalled-upload.title: "vẫn phản hồi các lần gửi khác khi một upload bị treo"
check.delivery.stalled-upload.sends: "Nửa body của một sự kiện, và một sự kiện khác trong lúc nửa còn lại bị giữ lại. Nếu phản hồi muộn thì được thử thêm một lần."
check.delivery.stalled-upload.expects: "Sự kiện còn lại được phản hồi trong --timeout."
check.delivery.stalled-upload.fix: "Một kết nối chậm không được làm nghẽn các kết nối khác. Hãy xử lý request song song hoặc đặt sau một gateway có buffer request, và không lấy lock dùng chung nào trước khi đọc xong body."
check.delivery.keeps-applying.title: "vẫn áp dụng sự kiện mới sau nhiều sự kiện không thể áp dụng"
check.delivery.keeps-applying.sends: "24 sự kiện ký đúng cho mỗi loại sau: lệnh không tồn tại, người dùng không tồn tại, số tiền khác, đối tác khác, lặp lại, xung đột, tên lạ, và lần ghi bị break-user làm lỗi. Sau mỗi loại là một sự kiện mới."
check.delivery.keeps-applying.expects: "Các sự kiện kia có thể nhận mã bất kỳ. Mỗi sự kiện mới được chấp nhận và, nếu có probe, được áp dụng."
check.delivery.keeps-applying.fix: "Đừng để job không thể áp dụng chặn hàng đợi: để riêng cho người xử lý, hoặc lùi thời điểm chạy, để worker đến được các job mới hơn. Giải phóng mọi kết nối và khóa trên từng nhánh lỗi."
check.signature.wrong-secret.title: "từ chối lần gửi ký bằng secret khác"
check.signature.wrong-secret.sends: "Một sự kiện tiền có chữ ký được tạo bằng secret khác."
check.signature.wrong-secret.expects: &signature-wrong-secret-expects "Bất kỳ phản hồi nào khác 2xx, và không số dư hay lệnh nào thay đổi."
check.signature.wrong-secret.fix: "Trước hết, tính HMAC-SHA256(secret, timestamp + nonce + raw body) dạng hex. Nếu X-Agent-Signature không khớp toàn bộ giá trị đó (hash_equals, timingSafeEqual, MessageDigest.isEqual), trả 401 và return."
check.signature.every-event.title: "xác minh chữ ký của mọi loại sự kiện"
check.signature.every-event.sends: "Một cảnh báo thanh lý với mỗi tên, từng loại kết quả, một DEAD và cả hai thông báo của một lần đảo giao dịch, đều ký bằng secret khác."
check.signature.every-event.expects: *signature-wrong-secret-expects
check.signature.every-event.fix: "Xác minh chữ ký ở một chỗ duy nhất, trước khi xét đến loại sự kiện."
check.signature.absent.title: "từ chối lần gửi không có chữ ký"
check.signature.absent.sends: "Một sự kiện không có X-Agent-Signature."
check.signature.absent.expects: *signature-wrong-secret-expects
check.signature.absent.fix: "Thiếu header tức là chữ ký sai. Trước hết, tính HMAC-SHA256(secret, timestamp + nonce + raw body) dạng hex. Nếu X-Agent-Signature không khớp toàn bộ giá trị đó (hash_equals, timingSafeEqual, MessageDigest.isEqual), trả 401 và return."
check.signature.no-headers.title: "từ chối request thiếu cả ba header"
check.signature.no-headers.sends: "Một sự kiện gửi như curl thông thường, và một sự kiện có cả ba header đều rỗng."
check.signature.no-headers.expects: *signature-wrong-secret-expects
check.signature.no-headers.fix: "Đừng để route này có lối nào bỏ qua bước kiểm tra, kể cả cho lời gọi nội bộ hay thủ công. Trước hết, tính HMAC-SHA256(secret, timestamp + nonce + raw body) dạng hex. Nếu X-Agent-Signature không khớp toàn bộ giá trị đó (hash_equals, timingSafeEqual, MessageDigest.isEqual), trả 401 và return."
check.signature.any-framing.title: "xác minh chữ ký của request dù nó được gửi theo cách nào"
check.signature.any-framing.sends: "Các request giả mạo gửi dạng text/plain, có charset, dạng chunked, và với tên header viết thường."
check.signature.any-framing.expects: *signature-wrong-secret-expects
check.signature.any-framing.fix: "Xác minh chữ ký của mọi request tới route này. Filter hoặc hook của body-parser chỉ chạy với một Content-Type sẽ để lọt các loại khác."
check.signature.empty.title: "từ chối chữ ký rỗng"
check.signature.empty.sends: "Các sự kiện có X-Agent-Signature rỗng, và bằng \"0\", giá trị mà PHP coi là rỗng."
check.signature.empty.expects: *signature-wrong-secret-expects
check.signature.empty.fix: "Header rỗng tức là chữ ký sai. Trước hết, tính HMAC-SHA256(secret, timestamp + nonce + raw body) dạng hex. Nếu X-Agent-Signature không khớp toàn bộ giá trị đó (hash_equals, timingSafeEqual, MessageDigest.isEqual), trả 401 và return."
check.signature.empty-key.title: "từ chối lần gửi ký bằng key rỗng"
check.signature.empty-key.sends: "Các sự kiện ký bằng các key \"\", \"null\" và \"undefined\", là những giá trị sinh ra khi secret chưa được đặt."
check.signature.empty-key.expects: *signature-wrong-secret-expects
check.signature.empty-key.fix: "Không cho khởi động khi thiếu secret, và tuyệt đối không thử secret thứ hai hay secret cũ nếu nó chưa được đặt."
check.signature.first-digit.title: "từ chối chữ ký sai chữ số đầu"
check.signature.first-digit.sends: "Chữ ký đúng bị đổi chữ số đầu, và bị đổi một chữ số ở giữa."
check.signature.first-digit.expects: *signature-wrong-secret-expects
check.signature.first-digit.fix: &signature-first-digit-fix "So sánh toàn bộ chữ ký, kể cả độ dài, bằng hash_equals, timingSafeEqual hoặc MessageDigest.isEqual."
check.signature.last-digit.title: "từ chối chữ ký sai chữ số cuối"
check.signature.last-digit.sends: "Chữ ký đúng bị đổi chữ số cuối."
check.signature.last-digit.expects: *signature-wrong-secret-expects
check.signature.last-digit.fix: *signature-first-digit-fix
check.signature.prefix.title: "từ chối chữ ký chỉ là đoạn đầu của chữ ký đúng"
check.signature.prefix.sends: "2, 32 và 62 chữ số đầu của chữ ký đúng."
check.signature.prefix.expects: *signature-wrong-secret-expects
check.signature.prefix.fix: *signature-first-digit-fix
check.signature.borrowed.title: "từ chối chữ ký của lần gửi khác"
check.signature.borrowed.sends: "Một sự kiện hợp lệ, rồi một sự kiện khác mang chữ ký của sự kiện đầu."
check.signature.borrowed.expects: *signature-wrong-secret-expects
check.signature.borrowed.fix: "Tính chữ ký cho từng request; tuyệt đối không cache kết quả."
check.signature.body-only.title: "từ chối chữ ký bỏ sót một phần"
check.signature.body-only.sends: "Các chữ ký chỉ trên body, trên timestamp và body, và trên timestamp và nonce."
check.signature.body-only.expects: *signature-wrong-secret-expects
check.signature.body-only.fix: &signature-body-only-fix "Chỉ chấp nhận một cách ký, không có fallback: HMAC-SHA256 trên timestamp + nonce + raw body, không có gì xen giữa."
check.signature.separators.title: "từ chối chữ ký có dấu phân cách giữa các phần"
check.signature.separators.sends: "Các chữ ký có dấu chấm, ký tự xuống dòng, dấu hai chấm và các dấu phân cách khác giữa timestamp, nonce và body."
check.signature.separators.expects: *signature-wrong-secret-expects
check.signature.separators.fix: *signature-body-only-fix
check.signature.parts-reordered.title: "từ chối chữ ký trên các phần ghép theo thứ tự khác"
check.signature.parts-reordered.sends: "Các chữ ký trên từng thứ tự khác của timestamp, nonce và body."
check.signature.parts-reordered.expects: *signature-wrong-secret-expects
check.signature.parts-reordered.fix: *signature-body-only-fix
check.signature.plain-sha256.title: "từ chối SHA-256 thuần dùng làm chữ ký"
check.signature.plain-sha256.sends: "Các hash SHA-256 thuần, không có secret và có secret."
check.signature.plain-sha256.expects: *signature-wrong-secret-expects
check.signature.plain-sha256.fix: *signature-body-only-fix
check.signature.body-changed.title: "từ chối body bị sửa sau khi ký"
check.signature.body-changed.sends: "Các sự kiện ký đúng rồi bị thêm một dấu cách vào trong body, và bị thêm ký tự xuống dòng sau body."
check.signature.body-changed.expects: *signature-wrong-secret-expects
check.signature.body-changed.fix: *delivery-pretty-printed-fix
check.signature.timestamp-changed.title: "từ chối timestamp bị sửa sau khi ký"
check.signature.timestamp-changed.sends: "Một sự kiện ký đúng, sau đó timestamp bị đổi đi một giây."
check.signature.timestamp-changed.expects: *signature-wrong-secret-expects
check.signature.timestamp-changed.fix: &signature-timestamp-changed-fix "Chữ ký bao gồm timestamp, nonce và từng byte của body. Trước hết, tính HMAC-SHA256(secret, timestamp + nonce + raw body) dạng hex. Nếu X-Agent-Signature không khớp toàn bộ giá trị đó (hash_equals, timingSafeEqual, MessageDigest.isEqual), trả 401 và return."
check.signature.nonce-changed.title: "từ chối nonce bị sửa sau khi ký"
check.signature.nonce-changed.sends: "Một sự kiện ký đúng, sau đó bị đổi một chữ số của nonce."
check.signature.nonce-changed.expects: *signature-wrong-secret-expects
check.signature.nonce-changed.fix: *signature-timestamp-changed-fix
check.signature.forged-copy.title: "từ chối bản sao giả mạo của sự kiện đã chấp nhận"
check.signature.forged-copy.sends: "Một sự kiện hợp lệ; rồi body của nó ký bằng secret khác, với nonce mới và với chính nonce cũ."
check.signature.forged-copy.expects: *signature-wrong-secret-expects
check.signature.forged-copy.fix: "Xác minh chữ ký trước khi kiểm tra bản trùng hay replay."
check.signature.forgery-keeps-nonce.title: "không để request giả mạo chiếm mất nonce"
check.signature.forgery-keeps-nonce.sends: "Một request giả mạo, và ngay sau đó là sự kiện hợp lệ với cùng nonce."
check.signature.forgery-keeps-nonce.expects: &signature-forgery-keeps-nonce-expects "Sự kiện hợp lệ được chấp nhận. Nếu có probe, nó được áp dụng một lần."
check.signature.forgery-keeps-nonce.fix: "Chỉ ghi lại nonce sau khi đã xác minh chữ ký."
check.signature.forgery-keeps-key.title: "không để request giả mạo chiếm mất khóa idempotency"
check.signature.forgery-keeps-key.sends: "Hai request giả mạo cùng một khóa, một request có body bị sửa, rồi sự kiện hợp lệ."
check.signature.forgery-keeps-key.expects: *signature-forgery-keeps-nonce-expects
check.signature.forgery-keeps-key.fix: "Không ghi bản ghi chống trùng, và không đụng đến lệnh nào, cho đến khi đã xác minh chữ ký."
check.signature.reply-reveals-nothing.title: "không để lộ secret hay chữ ký đúng trong phản hồi"
check.signature.reply-reveals-nothing.sends: "Các request giả mạo, quá hạn và sai định dạng. Phản hồi cho mọi mục kiểm tra khác cũng được tính."
check.signature.reply-reveals-nothing.expects: "Không phản hồi nào có header hay body chứa secret, hoặc chữ ký đúng mà request giả mạo lẽ ra phải có."
check.signature.reply-reveals-nothing.fix: "Khi từ chối, hãy trả một nội dung cố định, và tắt các trang debug. Nếu secret đã lộ trên server mà người khác truy cập được, hãy đổi secret."
check.signature.odd-length.title: "trả 4xx cho chữ ký sai độ dài"
check.signature.odd-length.sends: "Các chữ ký dài 1, 63 và 1024 chữ số."
check.signature.odd-length.expects: &signature-odd-length-expects "4xx, không phải 5xx hay rớt kết nối."
check.signature.odd-length.fix: "timingSafeEqual của Node ném exception khi độ dài khác nhau, còn bộ decode hex ném exception khi độ dài lẻ. Hãy kiểm tra đủ 64 chữ số hex trước."
check.signature.not-hex.title: "trả 4xx cho chữ ký không phải hex"
check.signature.not-hex.sends: "Các chữ ký gồm 64 chữ cái không phải hex, và gồm 64 byte hoặc ký tự không phải ASCII."
check.signature.not-hex.expects: *signature-odd-length-expects
check.signature.not-hex.fix: "Kiểm tra đủ 64 chữ số hex trước khi decode hay so sánh. compare_digest của Python ném exception với văn bản không phải ASCII."
check.signature.trailing-junk.title: "từ chối ký tự rác sau chữ ký đúng"
check.signature.trailing-junk.sends: "Chữ ký đúng có thêm \"zz\", và có thêm \"00\" ở sau."
check.signature.trailing-junk.expects: &signature-trailing-junk-expects "Bất kỳ phản hồi nào khác 2xx."
check.signature.trailing-junk.fix: "Buffer.from(text, 'hex') của Node âm thầm dừng ở ký tự sai đầu tiên. Hãy so sánh chuỗi, hoặc kiểm tra có đúng 64 chữ số hex."
check.signature.bytes-not-text.title: "xác minh chữ ký trên byte của body, không phải trên văn bản decode từ đó"
check.signature.bytes-not-text.sends: "Một sự kiện được ký với U+FFFD trong văn bản, và được gửi với byte 0xFF thay vào chỗ đó."
check.signature.bytes-not-text.expects: *signature-trailing-junk-expects
check.signature.bytes-not-text.fix: "Việc decode biến mọi byte lỗi thành U+FFFD, nên các body khác nhau lại có cùng chữ ký. Hãy tính HMAC trên chính các byte. verify() của Java SDK decode trước, nên trước khi gọi nó, hãy từ chối body không phải UTF-8 hợp lệ."
check.signature.before-parsing.title: "xác minh chữ ký trước khi parse body"
check.signature.before-parsing.sends: "Một sự kiện giả mạo, một body giả mạo không phải JSON, và chính body đó được ký đúng."
check.signature.before-parsing.expects: "Hai request giả mạo được phản hồi như nhau, vì cả hai đều không được parse."
check.signature.before-parsing.fix: "Ở route này, nhận body dưới dạng byte thô (express.raw(), @RequestBody kiểu byte[]), và chỉ parse sau khi xác minh chữ ký."
check.signature.forgery-burst.title: "vẫn nhận sự kiện hợp lệ sau một loạt request giả mạo"
check.signature.forgery-burst.sends: "40 request giả mạo nêu tên một người dùng, và ngay sau đó là một sự kiện hợp lệ cho người dùng ấy."
check.signature.forgery-burst.expects: "Sự kiện hợp lệ được chấp nhận ngay, hoặc ngay khi rate limit cho phép."
check.signature.forgery-burst.fix: "Đừng chặn người dùng hay địa chỉ vì chữ ký sai: ai cũng gửi được chữ ký sai, và request của nền tảng có thể mang chung địa chỉ gateway của bạn."
check.timestamp.too-old.title: "từ chối timestamp ở quá khứ vừa vượt cửa sổ thời gian"
check.timestamp.too-old.sends: "Một sự kiện ký đúng cũ hơn --window vài giây, và thêm các sự kiện để tìm giới hạn của cửa sổ thời gian."
check.timestamp.too-old.expects: *signature-wrong-secret-expects
check.timestamp.too-old.fix: &timestamp-too-old-fix "Từ chối nếu abs(now - X-Agent-Timestamp) không nằm trong cửa sổ thời gian, tính bằng giây Unix. Nếu bạn đã thỏa thuận cửa sổ khác, hãy truyền --window."
check.timestamp.too-new.title: "từ chối timestamp ở tương lai vừa vượt cửa sổ thời gian"
check.timestamp.too-new.sends: "Một sự kiện ký đúng ở tương lai, vượt --window vài giây, và thêm các sự kiện để tìm giới hạn của cửa sổ thời gian."
check.timestamp.too-new.expects: *signature-wrong-secret-expects
check.timestamp.too-new.fix: *timestamp-too-old-fix
check.timestamp.old-inside.title: "chấp nhận timestamp ở quá khứ vừa sát trong cửa sổ thời gian"
check.timestamp.old-inside.sends: "Một sự kiện có timestamp ở quá khứ, với độ lệch nhỏ hơn --window vài giây."
check.timestamp.old-inside.expects: *delivery-old-event-expects
check.timestamp.old-inside.fix: *timestamp-too-old-fix
check.timestamp.new-inside.title: "chấp nhận timestamp ở tương lai vừa sát trong cửa sổ thời gian"
check.timestamp.new-inside.sends: "Một sự kiện có timestamp ở tương lai, với độ lệch nhỏ hơn --window vài giây."
check.timestamp.new-inside.expects: *delivery-old-event-expects
check.timestamp.new-inside.fix: "Cửa sổ thời gian áp dụng cho cả hai phía, vì đồng hồ của nền tảng có thể nhanh hơn của bạn. Từ chối nếu abs(now - X-Agent-Timestamp) không nằm trong cửa sổ thời gian, tính bằng giây Unix. Nếu bạn đã thỏa thuận cửa sổ khác, hãy truyền --window."
check.timestamp.day-old.title: "từ chối timestamp cũ một ngày"
check.timestamp.day-old.sends: "Các sự kiện ký đúng, cũ hơn cửa sổ thời gian một ngày, và ở tương lai 2^32 giây, giá trị mà số 32 bit hiểu là hiện tại."
check.timestamp.day-old.expects: *signature-wrong-secret-expects
check.timestamp.day-old.fix: *timestamp-too-old-fix
check.timestamp.every-event.title: "áp dụng cửa sổ thời gian cho mọi loại sự kiện"
check.timestamp.every-event.sends: "Một cảnh báo thanh lý với mỗi tên, từng loại kết quả, một DEAD và cả hai thông báo của một lần đảo giao dịch, đều ký đúng và quá hạn một ngày."
check.timestamp.every-event.expects: *signature-wrong-secret-expects
check.timestamp.every-event.fix: "Kiểm tra timestamp ở một chỗ duy nhất, trước khi xét đến loại sự kiện."
check.timestamp.zero.title: "từ chối timestamp 0"
check.timestamp.zero.sends: "Một sự kiện ký đúng với timestamp 0."
check.timestamp.zero.expects: *signature-wrong-secret-expects
check.timestamp.zero.fix: &timestamp-zero-fix "Từ chối timestamp không phải 1 đến 12 chữ số, rồi đối chiếu nó với cửa sổ thời gian. Timestamp bị thiếu, bằng 0 hay không đọc được không phải là lý do để bỏ qua bước kiểm tra."
check.timestamp.negative.title: "từ chối timestamp âm"
check.timestamp.negative.sends: "Các sự kiện ký đúng với -1, và với thời gian bị đổi thành số âm."
check.timestamp.negative.expects: *signature-wrong-secret-expects
check.timestamp.negative.fix: *timestamp-zero-fix
check.timestamp.milliseconds.title: "từ chối timestamp tính bằng mili giây"
check.timestamp.milliseconds.sends: "Một sự kiện ký đúng với thời gian hiện tại tính bằng mili giây."
check.timestamp.milliseconds.expects: *signature-wrong-secret-expects
check.timestamp.milliseconds.fix: "X-Agent-Timestamp luôn tính bằng giây. Đừng đoán đơn vị theo độ dài."
check.timestamp.absent.title: "từ chối lần gửi không có timestamp"
check.timestamp.absent.sends: "Một sự kiện không có X-Agent-Timestamp, ký trên nonce và body."
check.timestamp.absent.expects: *signature-wrong-secret-expects
check.timestamp.absent.fix: *timestamp-zero-fix
check.timestamp.empty.title: "từ chối timestamp rỗng"
check.timestamp.empty.sends: "Một sự kiện có X-Agent-Timestamp rỗng, ký trên nonce và body."
check.timestamp.empty.expects: *signature-wrong-secret-expects
check.timestamp.empty.fix: *timestamp-zero-fix
check.timestamp.not-a-number.title: "từ chối timestamp không phải là số"
check.timestamp.not-a-number.sends: "Các sự kiện ký đúng với timestamp \"yesterday\" và \"NaN\"."
check.timestamp.not-a-number.expects: *signature-wrong-secret-expects
check.timestamp.not-a-number.fix: "Mọi phép so sánh với NaN đều cho false, nên hãy kiểm tra độ lệch nằm trong cửa sổ thời gian, thay vì kiểm tra nó nằm ngoài. Từ chối timestamp không phải 1 đến 12 chữ số, rồi đối chiếu nó với cửa sổ thời gian. Timestamp bị thiếu, bằng 0 hay không đọc được không phải là lý do để bỏ qua bước kiểm tra."
check.timestamp.stale-keeps-key.title: "không để request quá hạn chiếm mất khóa idempotency"
check.timestamp.stale-keeps-key.sends: "Một sự kiện có timestamp quá hạn, rồi lần gửi lại của nó với timestamp mới."
check.timestamp.stale-keeps-key.expects: &timestamp-stale-keeps-key-expects "Lần gửi lại được chấp nhận. Nếu có probe, nó được áp dụng một lần."
check.timestamp.stale-keeps-key.fix: "Kiểm tra timestamp trước khi ghi bản ghi chống trùng."
check.timestamp.trailing-junk.title: "trả 4xx khi có ký tự rác sau timestamp"
check.timestamp.trailing-junk.sends: "Một sự kiện ký đúng có \"abc\" sau thời gian hiện tại."
check.timestamp.trailing-junk.expects: &timestamp-trailing-junk-expects "4xx."
check.timestamp.trailing-junk.fix: "parseInt và (int) bỏ qua phần sau các chữ số, nên bản replay có thể chuyển một phần nonce sang đó. Từ chối timestamp không phải 1 đến 12 chữ số, rồi đối chiếu nó với cửa sổ thời gian. Timestamp bị thiếu, bằng 0 hay không đọc được không phải là lý do để bỏ qua bước kiểm tra."
check.timestamp.huge.title: "trả 4xx cho timestamp dài hàng trăm chữ số"
check.timestamp.huge.sends: "Các sự kiện ký đúng với timestamp dài 19 và 400 chữ số."
check.timestamp.huge.expects: *timestamp-trailing-junk-expects
check.timestamp.huge.fix: "Long.parseLong và Instant.ofEpochSecond ném exception với các giá trị này. Từ chối timestamp không phải 1 đến 12 chữ số, rồi đối chiếu nó với cửa sổ thời gian. Timestamp bị thiếu, bằng 0 hay không đọc được không phải là lý do để bỏ qua bước kiểm tra."
check.nonce.reused.title: "từ chối nonce đã gặp khi nó đi kèm sự kiện khác"
check.nonce.reused.sends: "Một sự kiện hợp lệ, rồi sự kiện của người dùng khác, ký đúng với cùng nonce và timestamp."
check.nonce.reused.expects: *signature-wrong-secret-expects
check.nonce.reused.fix: &nonce-reused-fix "Sau khi xác minh chữ ký, insert nonce với unique key chỉ gồm nonce (hoặc SET NX trong Redis), giữ nó lâu gấp đôi cửa sổ thời gian, và từ chối request nếu nonce đã có sẵn."
check.nonce.reused-later.title: "từ chối nonce đã gặp khi nó đi kèm timestamp mới"
check.nonce.reused-later.sends: "Một sự kiện hợp lệ, rồi một sự kiện khác, ký đúng với cùng nonce và timestamp muộn hơn."
check.nonce.reused-later.expects: *signature-wrong-secret-expects
check.nonce.reused-later.fix: *nonce-reused-fix
check.nonce.every-event.title: "từ chối nonce đã dùng với mọi loại sự kiện"
check.nonce.every-event.sends: "Một cảnh báo thanh lý với mỗi tên, từng loại kết quả, một DEAD và cả hai thông báo của một lần đảo giao dịch, đều ký đúng với nonce của một lần gửi đã được chấp nhận."
check.nonce.every-event.expects: *signature-wrong-secret-expects
check.nonce.every-event.fix: "Kiểm tra nonce ở một chỗ và một bảng duy nhất, trước khi xét đến loại sự kiện."
check.nonce.reused-at-once.title: "cho qua tối đa một request khi nhiều request dùng chung một nonce"
check.nonce.reused-at-once.sends: "Tám sự kiện khác nhau với cùng một nonce, gửi cùng lúc, lặp lại vài lượt."
check.nonce.reused-at-once.expects: "Tối đa một 2xx cho mỗi nonce."
check.nonce.reused-at-once.fix: "Tra nonce rồi mới lưu sẽ gây race. Sau khi xác minh chữ ký, insert nonce với unique key chỉ gồm nonce (hoặc SET NX trong Redis), giữ nó lâu gấp đôi cửa sổ thời gian, và từ chối request nếu nonce đã có sẵn."
check.nonce.reused-after-many.title: "vẫn từ chối nonce đã dùng sau nhiều lần gửi khác"
check.nonce.reused-after-many.sends: "Một sự kiện hợp lệ ở đầu lần chạy, và lại nonce của nó sau khi đã có 1100 lần gửi, hoặc nhiều nhất mà tốc độ cho phép."
check.nonce.reused-after-many.expects: *signature-wrong-secret-expects
check.nonce.reused-after-many.fix: "Cho nonce hết hạn theo thời gian, tuyệt đối không theo số lượng, và dùng chung giữa các worker. Sau khi xác minh chữ ký, insert nonce với unique key chỉ gồm nonce (hoặc SET NX trong Redis), giữ nó lâu gấp đôi cửa sổ thời gian, và từ chối request nếu nonce đã có sẵn."
check.nonce.reused-after-wait.title: "vẫn từ chối nonce đã dùng sau một thời gian dài"
check.nonce.reused-after-wait.sends: "Khi có --linger: các sự kiện hợp lệ, rồi với khoảng cách tăng dần trong cửa sổ thời gian là một sự kiện khác dùng nonce của một trong số đó."
check.nonce.reused-after-wait.expects: "Bất cứ phản hồi nào trừ 2xx cho mỗi nonce đã dùng."
check.nonce.reused-after-wait.fix: "Một request bị ghi lại có thể được gửi lại chừng nào timestamp của nó còn trong cửa sổ thời gian. Sau khi xác minh chữ ký, insert nonce với unique key chỉ gồm nonce (hoặc SET NX trong Redis), giữ nó lâu gấp đôi cửa sổ thời gian, và từ chối request nếu nonce đã có sẵn."
check.nonce.reused-after-window.title: "giữ nonce chừng nào timestamp của nó còn trong cửa sổ thời gian"
check.nonce.reused-after-window.sends: "Khi --linger ít nhất bằng --window: một sự kiện hợp lệ có timestamp ở tương lai, và sau một cửa sổ thời gian là một sự kiện khác dùng nonce và timestamp của nó."
check.nonce.reused-after-window.expects: "Bất kỳ phản hồi nào khác 2xx cho sự kiện thứ hai."
check.nonce.reused-after-window.fix: "Request có timestamp ở tương lai còn hiệu lực tối đa gấp đôi cửa sổ thời gian, nên hãy giữ mỗi nonce lâu chừng đó."
check.nonce.refusal-keeps-key.title: "không để nonce dùng lại chiếm mất khóa idempotency"
check.nonce.refusal-keeps-key.sends: "Một sự kiện với nonce đã dùng, rồi lần gửi lại của nó với nonce mới."
check.nonce.refusal-keeps-key.expects: *timestamp-stale-keeps-key-expects
check.nonce.refusal-keeps-key.fix: "Kiểm tra nonce trước khi ghi bản ghi chống trùng, hoặc ghi cả hai trong một transaction."
check.nonce.absent.title: "từ chối lần gửi không có nonce"
check.nonce.absent.sends: "Một sự kiện không có X-Agent-Nonce, ký trên timestamp và body."
check.nonce.absent.expects: *signature-wrong-secret-expects
check.nonce.absent.fix: "Từ chối request không có nonce; đừng chỉ bỏ qua bước kiểm tra."
check.nonce.blank.title: "từ chối nonce để trống"
check.nonce.blank.sends: "Một sự kiện có X-Agent-Nonce rỗng, ký trên timestamp và body."
check.nonce.blank.expects: *signature-wrong-secret-expects
check.nonce.blank.fix: "Từ chối nonce rỗng hoặc chỉ có khoảng trắng."
check.nonce.replay.title: "không để bản replay y hệt tác động lần thứ hai"
check.nonce.replay.sends: "Một sự kiện hợp lệ, rồi lại chính request đó, giống hệt từng byte."
check.nonce.replay.expects: &nonce-replay-expects "Mã trạng thái bất kỳ, và chỉ một lần tác động."
check.nonce.replay.fix: "Sau khi xác minh chữ ký, insert nonce với unique key chỉ gồm nonce (hoặc SET NX trong Redis), giữ nó lâu gấp đôi cửa sổ thời gian, và từ chối request nếu nonce đã có sẵn. Đồng thời chống trùng theo khóa idempotency."
check.nonce.border-moved.title: "không để bản replay có nonce trông như mới tác động lần thứ hai"
check.nonce.border-moved.sends: "Một sự kiện hợp lệ, rồi chính request đó với chữ cái đầu của nonce được chuyển sang cuối timestamp. Chữ ký vẫn đúng."
check.nonce.border-moved.expects: *nonce-replay-expects
check.nonce.border-moved.fix: "Các phần được ký không có gì ngăn cách, nên hãy từ chối timestamp không gồm toàn chữ số. Chống trùng theo khóa idempotency, đừng chỉ dựa vào nonce."
check.duplicate.acknowledged.title: "trả 2xx khi sự kiện đã chấp nhận được gửi lại"
check.duplicate.acknowledged.sends: "Mỗi loại một sự kiện, rồi chính body đó với timestamp và nonce mới."
check.duplicate.acknowledged.expects: "2xx cho mỗi lần gửi."
check.duplicate.acknowledged.fix: "Lặp lại không phải là lỗi: mọi phản hồi khác 2xx đều khiến nền tảng gửi lại. Hãy bắt lỗi vi phạm unique key và trả 200."
check.duplicate.retry.title: "chỉ cộng tiền một lần khi SUCCESS được gửi lại"
check.duplicate.retry.sends: "SUCCESS của một lệnh OUT, rồi chính body đó với timestamp và nonce mới."
check.duplicate.retry.expects: &duplicate-retry-expects "Cuối cùng mỗi lần gửi đều nhận được 2xx, và chỉ có một lần tác động."
check.duplicate.retry.fix: &duplicate-retry-fix "Insert khóa orderType:orderId:targetStatus với unique index, trong transaction cộng trừ tiền. Nếu khóa đã tồn tại với cùng body, không thay đổi gì và trả 2xx."
check.duplicate.retried-failure.title: "chỉ hoàn tiền một lần khi FAILED được gửi lại"
check.duplicate.retried-failure.sends: "FAILED của một lệnh IN, rồi chính body đó với timestamp và nonce mới."
check.duplicate.retried-failure.expects: *duplicate-retry-expects
check.duplicate.retried-failure.fix: "Hoàn tiền cũng làm tiền biến động, nên hãy ghi lại sự kiện FAILED như các sự kiện khác. Insert khóa orderType:orderId:targetStatus với unique index, trong transaction cộng trừ tiền. Nếu khóa đã tồn tại với cùng body, không thay đổi gì và trả 2xx."
check.duplicate.eight-retries.title: "áp dụng sự kiện đúng một lần dù nó được gửi lại bao nhiêu lần"
check.duplicate.eight-retries.sends: "Từng loại kết quả, tiếp theo là tám lần gửi lại."
check.duplicate.eight-retries.expects: *duplicate-retry-expects
check.duplicate.eight-retries.fix: *duplicate-retry-fix
check.duplicate.concurrent.title: "áp dụng sự kiện đúng một lần khi các bản sao của nó đến cùng lúc"
check.duplicate.concurrent.sends: "Tám bản sao của một OUT SUCCESS, mỗi bản có nonce riêng, gửi cùng lúc; tương tự với các loại kết quả khác; lặp lại vài lượt."
check.duplicate.concurrent.expects: "Chỉ một lần tác động. Một bản sao có thể bị từ chối khi bản khác đang được xử lý, nhưng lần gửi lại của nó nhận được 2xx."
check.duplicate.concurrent.fix: "Tra khóa rồi mới insert sẽ gây race: hãy để unique index quyết định. Insert khóa orderType:orderId:targetStatus với unique index, trong transaction cộng trừ tiền. Nếu khóa đã tồn tại với cùng body, không thay đổi gì và trả 2xx."
check.duplicate.after-others.title: "vẫn nhận ra bản trùng sau các sự kiện khác"
check.duplicate.after-others.sends: "Một OUT SUCCESS và một IN FAILED, rồi năm sự kiện khác của cùng người dùng, và lại hai sự kiện đầu khi lần chạy gần kết thúc."
check.duplicate.after-others.expects: *duplicate-retry-expects
check.duplicate.after-others.fix: "Giữ mọi khóa trong database, chứ không phải vài khóa mới nhất trong cache. Insert khóa orderType:orderId:targetStatus với unique index, trong transaction cộng trừ tiền. Nếu khóa đã tồn tại với cùng body, không thay đổi gì và trả 2xx."
check.duplicate.after-long-wait.title: "vẫn nhận ra bản trùng sau một thời gian dài"
check.duplicate.after-long-wait.sends: "Khi có --linger: từng loại kết quả, lặp đi lặp lại với khoảng cách tăng dần. Một OUT SUCCESS và một IN FAILED chỉ đến lại vào lúc cuối."
check.duplicate.after-long-wait.expects: *duplicate-retry-expects
check.duplicate.after-long-wait.fix: "Giữ mỗi khóa chừng nào lệnh của nó còn tồn tại, không đặt hạn và không có job nào xóa nó. Insert khóa orderType:orderId:targetStatus với unique index, trong transaction cộng trừ tiền. Nếu khóa đã tồn tại với cùng body, không thay đổi gì và trả 2xx."
check.duplicate.after-hang-up.title: "áp dụng sự kiện đúng một lần khi bên gửi ngắt kết nối ở lần gửi đầu"
check.duplicate.after-hang-up.sends: "Một OUT SUCCESS và một IN FAILED, mỗi sự kiện được gửi trọn vẹn trên một kết nối bị đóng ngay sau đó, rồi được gửi lại."
check.duplicate.after-hang-up.expects: "Cuối cùng thì lần gửi lại cũng nhận được 2xx, và chỉ có một lần tác động."
check.duplicate.after-hang-up.fix: "Commit khóa và tiền cùng nhau, để request bị hủy hoặc để lại cả hai, hoặc không để lại gì."
check.duplicate.new-status.title: "coi trạng thái tiếp theo của lệnh là sự kiện mới"
check.duplicate.new-status.sends: "SUCCESS, rồi REVERSED với cùng orderId, tiếp theo là reverse.completed của nó."
check.duplicate.new-status.expects: "2xx cho mỗi lần gửi, và cuối cùng lệnh ở trạng thái REVERSED."
check.duplicate.new-status.fix: "Khóa là orderType:orderId:targetStatus. Nếu chỉ dùng orderId, đảo giao dịch sẽ trông như bản trùng hoặc xung đột."
check.duplicate.equal-orders.title: "áp dụng cả hai lệnh chỉ khác nhau ở id"
check.duplicate.equal-orders.sends: "SUCCESS của hai lệnh có cùng người dùng, số tiền và thời gian."
check.duplicate.equal-orders.expects: &duplicate-equal-orders-expects "2xx cho mỗi sự kiện, và sự kiện nào cũng được áp dụng."
check.duplicate.equal-orders.fix: "Một người dùng có thể chuyển cùng số tiền hai lần. Hãy chống trùng theo orderType:orderId:targetStatus, không theo nội dung sự kiện."
check.duplicate.large-ids.title: "phân biệt được các id lệnh sát nhau lớn hơn 2^53"
check.duplicate.large-ids.sends: "SUCCESS của ba lệnh có id 19 chữ số, chênh nhau 1 và 2^32."
check.duplicate.large-ids.expects: *duplicate-equal-orders-expects
check.duplicate.large-ids.fix: "JSON.parse và kiểu double làm tròn những id như vậy. Hãy đọc orderId dưới dạng chuỗi, BigInt hoặc long, và lưu vào cột BIGINT."
check.duplicate.after-bursts.title: "vẫn nhận ra từng sự kiện đã chấp nhận trong lúc dồn dập hoặc có sự cố"
check.duplicate.after-bursts.sends: "Các đợt sự kiện mới gửi dồn dập. Sau đó gửi lại một lần từng sự kiện của lượt chạy đã nhận 2xx trong lúc dồn dập hoặc quanh một sự cố."
check.duplicate.after-bursts.expects: "Mỗi sự kiện nhận 2xx, và không số dư nào thay đổi."
check.duplicate.after-bursts.fix: "Bản ghi chống trùng bị lưu sai hoặc không được lưu. Đừng dùng chung đối tượng digest, buffer hay formatter giữa các request, và hãy commit khóa cùng hash của body trong transaction làm thay đổi tiền."
check.conflict.amount.title: "giữ body đầu tiên khi khóa của nó đến với số tiền khác"
check.conflict.amount.sends: "Một SUCCESS, cùng khóa đó với số tiền gấp đôi, rồi lại sự kiện đầu; cho lệnh có số tiền cố định và cho ALL_OUT."
check.conflict.amount.expects: &conflict-amount-expects "Chỉ body đầu tiên có tác động, và lần gửi lại của nó vẫn nhận 2xx."
check.conflict.amount.fix: &conflict-amount-fix "Lưu hash của body thô cùng với khóa. Nếu khóa đến với hash khác, giữ bản ghi đầu tiên cùng tác động của nó, ghi log xung đột và trả 409."
check.conflict.user.title: "giữ body đầu tiên khi khóa của nó đến với người dùng khác"
check.conflict.user.sends: "Một SUCCESS, cùng khóa đó cho người dùng khác, rồi lại sự kiện đầu."
check.conflict.user.expects: *conflict-amount-expects
check.conflict.user.fix: *conflict-amount-fix
check.conflict.direction.title: "giữ body đầu tiên khi khóa của nó đến với chiều ngược lại"
check.conflict.direction.sends: "Một OUT SUCCESS, cùng khóa đó với chiều IN, rồi lại sự kiện đầu."
check.conflict.direction.expects: *conflict-amount-expects
check.conflict.direction.fix: *conflict-amount-fix
check.conflict.text.title: "giữ body đầu tiên khi khóa của nó đến với văn bản khác"
check.conflict.text.sends: "Một OUT SUCCESS và một IN FAILED; gửi lại từng khóa với thông điệp khác; rồi lại sự kiện đầu."
check.conflict.text.expects: *conflict-amount-expects
check.conflict.text.fix: "Chống trùng theo khóa, không theo hash của body. Lưu hash của body thô cùng với khóa. Nếu khóa đến với hash khác, giữ bản ghi đầu tiên cùng tác động của nó, ghi log xung đột và trả 409."
check.conflict.warning.title: "giữ cảnh báo thanh lý đầu tiên khi id của nó đến với body khác"
check.conflict.warning.sends: "Một cảnh báo thanh lý, cùng notificationId đó với tỉ lệ rủi ro khác, rồi lại cảnh báo đầu."
check.conflict.warning.expects: "Lần gửi lại của cảnh báo đầu vẫn nhận 2xx. Nếu có probe đếm cảnh báo thanh lý, nó được tính một lần."
check.conflict.warning.fix: *conflict-amount-fix
check.conflict.concurrent.title: "áp dụng tối đa một body khi hai body cùng khóa đến cùng một lúc"
check.conflict.concurrent.sends: "Bốn body có cùng khóa nhưng văn bản khác nhau, được gửi cùng lúc, cho nhiều lệnh."
check.conflict.concurrent.expects: "Tối đa một tác động."
check.conflict.concurrent.fix: "Đặt unique index chỉ trên khóa, không phải trên cặp khóa và hash, và insert bản ghi trước khi cộng trừ tiền."
check.conflict.refused.title: "trả mã khác 2xx khi có xung đột"
check.conflict.refused.sends: "Một sự kiện, rồi khóa của nó với văn bản khác và, nếu là sự kiện tiền, với số tiền khác."
check.conflict.refused.expects: "Bất kỳ phản hồi nào khác 2xx, để xung đột được phát hiện."
check.conflict.refused.fix: *conflict-amount-fix
check.order.success-reversed-reverse.title: "hoàn tác lệnh chuyển tiền đúng một lần khi nhận lần lượt SUCCESS, REVERSED, reverse.completed"
check.order.success-reversed-reverse.sends: "SUCCESS, REVERSED, reverse.completed, theo từng chiều. Sự kiện nào bị từ chối sẽ được gửi lại."
check.order.success-reversed-reverse.expects: &order-success-reversed-reverse-expects "Cuối cùng số dư như trước khi có lệnh chuyển tiền, và lệnh ở trạng thái REVERSED."
check.order.success-reversed-reverse.fix: *delivery-reversal-fix
check.order.reverse-success-reversed.title: "hoàn tác lệnh chuyển tiền đúng một lần khi nhận lần lượt reverse.completed, SUCCESS, REVERSED"
check.order.reverse-success-reversed.sends: "reverse.completed, SUCCESS, REVERSED, theo từng chiều. Sự kiện nào bị từ chối sẽ được gửi lại."
check.order.reverse-success-reversed.expects: *order-success-reversed-reverse-expects
check.order.reverse-success-reversed.fix: &order-reverse-success-reversed-fix "Các thông báo có thể đến sai thứ tự. Hãy lưu lại sự kiện đảo giao dịch đến trước SUCCESS, hoặc từ chối để nó được gửi lại; tuyệt đối không xác nhận rồi bỏ quên nó, và tuyệt đối không để SUCCESS đến muộn ghi đè REVERSED."
check.order.reverse-reversed-success.title: "hoàn tác lệnh chuyển tiền đúng một lần khi nhận lần lượt reverse.completed, REVERSED, SUCCESS"
check.order.reverse-reversed-success.sends: "reverse.completed, REVERSED, SUCCESS, theo từng chiều. Sự kiện nào bị từ chối sẽ được gửi lại."
check.order.reverse-reversed-success.expects: *order-success-reversed-reverse-expects
check.order.reverse-reversed-success.fix: *order-reverse-success-reversed-fix
check.order.reversed-success-reverse.title: "hoàn tác lệnh chuyển tiền đúng một lần khi nhận lần lượt REVERSED, SUCCESS, reverse.completed"
check.order.reversed-success-reverse.sends: "REVERSED, SUCCESS, reverse.completed, theo từng chiều. Sự kiện nào bị từ chối sẽ được gửi lại."
check.order.reversed-success-reverse.expects: *order-success-reversed-reverse-expects
check.order.reversed-success-reverse.fix: *order-reverse-success-reversed-fix
check.order.reversed-reverse-success.title: "hoàn tác lệnh chuyển tiền đúng một lần khi nhận lần lượt REVERSED, reverse.completed, SUCCESS"
check.order.reversed-reverse-success.sends: "REVERSED, reverse.completed, SUCCESS, theo từng chiều. Sự kiện nào bị từ chối sẽ được gửi lại."
check.order.reversed-reverse-success.expects: *order-success-reversed-reverse-expects
check.order.reversed-reverse-success.fix: *order-reverse-success-reversed-fix
check.order.reverse-alone.title: "hoàn tác lệnh chuyển tiền khi chỉ nhận được reverse.completed"
check.order.reverse-alone.sends: "SUCCESS rồi reverse.completed SUCCESS, theo từng chiều. REVERSED của lệnh chuyển tiền không bao giờ đến."
check.order.reverse-alone.expects: "Số dư như trước khi có lệnh chuyển tiền."
check.order.reverse-alone.fix: "README của Java SDK chỉ nói rằng REVERSED có thể đến. Hãy hoàn tác lệnh chuyển tiền theo thông báo nào đến trước trong hai thông báo, và chỉ một lần."
check.order.reversal-repeated.title: "giữ nguyên trạng thái đã đảo khi từng thông báo đến lại"
check.order.reversal-repeated.sends: "Một lần đảo giao dịch trọn vẹn, rồi gửi thêm một lần từng thông báo trong ba thông báo của nó, SUCCESS sau cùng, theo từng chiều."
check.order.reversal-repeated.expects: &order-reversal-repeated-expects "Số dư như trước khi có lệnh chuyển tiền, và lệnh ở trạng thái REVERSED."
check.order.reversal-repeated.fix: "Ghi lại khóa của mọi sự kiện, kể cả đảo giao dịch, và không để trạng thái cũ hơn ghi đè REVERSED."
check.order.reversal-at-once.title: "hoàn tác lệnh chuyển tiền đúng một lần khi các thông báo của nó đến cùng lúc"
check.order.reversal-at-once.sends: "reverse.completed và REVERSED gửi cùng lúc, mỗi cái một hoặc hai lần, với SUCCESS đến trước hoặc xen giữa, mỗi chiều vài lệnh."
check.order.reversal-at-once.expects: "Cuối cùng mỗi số dư như trước khi có lệnh chuyển tiền."
check.order.reversal-at-once.fix: "Khóa của chúng khác nhau, nên unique key không ngăn được chúng. Hãy đọc lệnh chuyển tiền bằng SELECT ... FOR UPDATE, hoặc chỉ cập nhật với điều kiện WHERE trạng thái vẫn là trạng thái bạn đã đọc."
check.order.failed-reverse.title: "không thay đổi gì khi lệnh đảo thất bại"
check.order.failed-reverse.sends: "SUCCESS và một reverse.completed FAILED, theo từng chiều; với lệnh chuyển tiền thứ ba, có thêm lệnh đảo thứ hai thành công."
check.order.failed-reverse.expects: "Lệnh chuyển tiền vẫn giữ nguyên sau lệnh đảo thất bại, và được lệnh đảo thứ hai hoàn tác một lần."
check.order.failed-reverse.fix: "Chỉ hoàn tác lệnh chuyển tiền với reverse.completed có targetStatus là SUCCESS, và lưu riêng trạng thái của từng lệnh đảo."
check.order.failed-then-reversed.title: "chỉ hoàn tiền một lần khi nhận FAILED rồi REVERSED"
check.order.failed-then-reversed.sends: "FAILED, và khi đã áp dụng xong thì REVERSED cho cùng lệnh đó, theo từng chiều."
check.order.failed-then-reversed.expects: "Số dư như trước khi có lệnh."
check.order.failed-then-reversed.fix: "Lệnh chuyển tiền đã thất bại thì không còn gì để hoàn tác. Khi nhận REVERSED, chỉ cộng trừ tiền nếu lệnh đã được ghi sổ là SUCCESS."
check.order.reversed-then-failed.title: "chỉ hoàn tiền một lần khi REVERSED đến trước FAILED"
check.order.reversed-then-failed.sends: "REVERSED rồi FAILED cho cùng một lệnh, theo từng chiều."
check.order.reversed-then-failed.expects: "Mã trạng thái bất kỳ, và hoàn tiền tối đa một lần."
check.order.reversed-then-failed.fix: "REVERSED là trạng thái cuối. Khi nhận FAILED, chỉ hoàn tiền nếu lệnh vẫn đang chờ hoặc DEAD."
check.order.stays-reversed.title: "giữ REVERSED khi DEAD hoặc FAILED đến muộn"
check.order.stays-reversed.sends: "Một lần đảo giao dịch trọn vẹn, và khi đã áp dụng xong thì FAILED cho lệnh đảo, DEAD và FAILED cho lệnh chuyển tiền, theo từng chiều."
check.order.stays-reversed.expects: *order-reversal-repeated-expects
check.order.stays-reversed.fix: "REVERSED cũng là trạng thái cuối: hãy đưa nó vào danh sách trạng thái mà không sự kiện nào đến sau được thay đổi."
check.order.dead-then-success.title: "ghi sổ một lần cho SUCCESS đến sau của lệnh DEAD, hoặc để nguyên"
check.order.dead-then-success.sends: "DEAD rồi SUCCESS, theo từng chiều."
check.order.dead-then-success.expects: &order-dead-then-success-expects "Lệnh được tất toán như bình thường, hoặc vẫn là DEAD và tiền không biến động."
check.order.dead-then-success.fix: &order-dead-then-success-fix "DEAD không làm tiền biến động và không phải là kết quả. Áp dụng kết quả đến sau như với lệnh đang chờ, cho cả tiền lẫn trạng thái cùng lúc, hoặc để cả hai cho người xử lý."
check.order.dead-then-failed.title: "hoàn tiền một lần cho FAILED đến sau của lệnh DEAD, hoặc để nguyên"
check.order.dead-then-failed.sends: "DEAD rồi FAILED, theo từng chiều."
check.order.dead-then-failed.expects: "Lệnh thất bại như bình thường, hoặc vẫn là DEAD và tiền không biến động."
check.order.dead-then-failed.fix: *order-dead-then-success-fix
check.order.dead-after-success.title: "giữ SUCCESS khi DEAD đến muộn"
check.order.dead-after-success.sends: "SUCCESS, và khi đã áp dụng xong thì DEAD, theo từng chiều."
check.order.dead-after-success.expects: &order-dead-after-success-expects "Kết quả đầu tiên được giữ nguyên: số dư và lệnh vẫn như sau kết quả đó."
check.order.dead-after-success.fix: &order-dead-after-success-fix "Bỏ qua DEAD với lệnh đã có kết quả; đó có thể là thông báo cũ bị thông báo sau vượt lên trước."
check.order.dead-after-failed.title: "giữ FAILED khi DEAD đến muộn"
check.order.dead-after-failed.sends: "FAILED, và khi đã áp dụng xong thì DEAD, theo từng chiều."
check.order.dead-after-failed.expects: *order-dead-after-success-expects
check.order.dead-after-failed.fix: *order-dead-after-success-fix
check.order.failed-after-success.title: "giữ SUCCESS khi FAILED đến muộn"
check.order.failed-after-success.sends: "SUCCESS, và khi đã áp dụng xong thì FAILED, theo từng chiều."
check.order.failed-after-success.expects: *order-dead-after-success-expects
check.order.failed-after-success.fix: &order-failed-after-success-fix "SUCCESS và FAILED là trạng thái cuối. Chỉ áp dụng kết quả cho lệnh vẫn đang chờ hoặc DEAD."
check.order.success-after-failed.title: "giữ FAILED khi SUCCESS đến muộn"
check.order.success-after-failed.sends: "FAILED, và khi đã áp dụng xong thì SUCCESS, theo từng chiều."
check.order.success-after-failed.expects: *order-dead-after-success-expects
check.order.success-after-failed.fix: *order-failed-after-success-fix
check.order.older-event.title: "áp dụng sự kiện đến sau sự kiện mới hơn của lệnh khác"
check.order.older-event.sends: "SUCCESS của một lệnh, và khi đã áp dụng xong thì kết quả các lệnh trước đó của cùng người dùng, có ts và completedAt cũ hơn."
check.order.older-event.expects: *duplicate-equal-orders-expects
check.order.older-event.fix: "Do gửi lại, một sự kiện có thể đến rất lâu sau các sự kiện mới hơn. Hãy xét sự kiện theo trạng thái của chính lệnh của nó, tuyệt đối không theo ts hay orderId mới nhất của người dùng."
check.order.results-at-once.title: "chỉ áp dụng một trong SUCCESS và FAILED khi cả hai đến cùng lúc"
check.order.results-at-once.sends: "SUCCESS và FAILED cho cùng một lệnh, gửi cùng lúc, mỗi chiều vài lệnh."
check.order.results-at-once.expects: "Số dư, tiền tạm giữ và trạng thái lệnh đều khớp với cùng một trong hai kết quả."
check.order.results-at-once.fix: "Lock dòng của lệnh trước khi đọc trạng thái, và thay đổi trạng thái cùng số dư trong một transaction."
check.order.dead-at-once.title: "giữ tiền và trạng thái khớp nhau khi DEAD và kết quả đến cùng lúc"
check.order.dead-at-once.sends: "DEAD gửi cùng lúc với SUCCESS của lệnh OUT hoặc FAILED của lệnh IN, mỗi loại vài lệnh."
check.order.dead-at-once.expects: *order-dead-then-success-expects
check.order.dead-at-once.fix: "DEAD không làm tiền biến động, nhưng cũng cần lock của lệnh: nếu ghi đè lên kết quả, nó dễ khiến người xử lý trả tiền lần nữa. Chỉ cập nhật lệnh với điều kiện WHERE lệnh vẫn đang chờ."
check.order.dead-then-copies.title: "tất toán lệnh DEAD đúng một lần khi các bản sao kết quả của nó đến cùng lúc"
check.order.dead-then-copies.sends: "DEAD, rồi bốn bản sao SUCCESS của lệnh OUT hoặc FAILED của lệnh IN, gửi cùng lúc, với vài lệnh."
check.order.dead-then-copies.expects: "Lệnh được tất toán một lần, hoặc vẫn là DEAD và tiền không biến động."
check.order.dead-then-copies.fix: "Tất toán lệnh DEAD bằng cùng đoạn code xử lý lệnh đang chờ: trong khi giữ lock của lệnh, và ghi khóa của sự kiện trong cùng transaction."
check.order.spent-reversal.title: "hoàn tác toàn bộ hoặc không hoàn tác gì khi tiền của lệnh chuyển tiền đã bị tiêu"
check.order.spent-reversal.sends: "Với người dùng không có tiền: một OUT SUCCESS, một lệnh IN cùng số tiền, đảo giao dịch của lệnh OUT, rồi FAILED của lệnh IN. Với người dùng khác, lệnh IN thành công trước."
check.order.spent-reversal.expects: "Mã trạng thái bất kỳ. Số dư có thể âm, hoặc việc đảo giao dịch có thể để cho người xử lý; lệnh đã ghi REVERSED thì được hoàn tác toàn bộ."
check.order.spent-reversal.fix: "Tuyệt đối không cắt số tiền đảo giao dịch xuống bằng số người dùng đang có. Hãy để số dư âm hoặc ghi một khoản nợ, nếu không thì giữ nguyên lệnh cho người xử lý."
check.money.float-traps.title: "ghi sổ đúng những số tiền mà float tính sai"
check.money.float-traps.sends: "Các lệnh OUT như 0.29, 4.35, 1.005 và 2.00000003 cho ba người dùng, tổng của họ được so sánh sau mỗi lệnh."
check.money.float-traps.expects: &money-float-traps-expects "Mỗi số dư thay đổi đúng bằng số tiền."
check.money.float-traps.fix: &money-float-traps-fix "Giữ số tiền ở dạng decimal suốt từ chuỗi đến cột (BigDecimal, bcmath, NUMERIC, hoặc số nguyên theo đơn vị nhỏ nhất parse từ chuỗi). Nếu backend của bạn chủ ý lưu ít chữ số thập phân hơn hoặc số tiền nhỏ hơn, hãy khai báo ở mục amounts trong hookcert.yaml."
check.money.smallest.title: "ghi sổ được số tiền nhỏ nhất"
check.money.smallest.sends: "SUCCESS với số tiền nhỏ nhất mà giới hạn cho phép, mặc định là 0.00000001, theo từng chiều."
check.money.smallest.expects: *money-float-traps-expects
check.money.smallest.fix: *money-float-traps-fix
check.money.largest.title: "ghi sổ được số tiền lớn nhất"
check.money.largest.sends: "Số tiền lớn nhất mà giới hạn cho phép, mặc định là 92233720368.54775807: OUT vào số dư bằng 0, và IN từ số dư ở mức tối đa."
check.money.largest.expects: *money-float-traps-expects
check.money.largest.fix: *money-float-traps-fix
check.money.large-balance.title: "cộng chính xác số tiền nhỏ vào số dư lớn"
check.money.large-balance.sends: "Một số tiền dùng hết mọi chữ số thập phân, OUT cho người dùng có số dư bằng nửa mức lớn nhất."
check.money.large-balance.expects: *money-float-traps-expects
check.money.large-balance.fix: *money-float-traps-fix
check.money.exact-refunds.title: "trả lại đủ đến từng chữ số thập phân"
check.money.exact-refunds.sends: "Một lệnh IN thất bại, và mỗi chiều một lệnh chuyển tiền bị đảo, dùng hết mọi chữ số thập phân."
check.money.exact-refunds.expects: "Mỗi số dư trở về đúng giá trị ban đầu."
check.money.exact-refunds.fix: *money-float-traps-fix
check.money.spelling.title: "coi 10, 10.0 và 10.00000000 là cùng một số tiền"
check.money.spelling.sends: "Các sự kiện SUCCESS có số tiền bằng số tiền của lệnh, viết không có, có một và có đủ chữ số thập phân."
check.money.spelling.expects: "2xx cho mỗi sự kiện, và sự kiện nào cũng được ghi sổ."
check.money.spelling.fix: "So sánh số tiền theo giá trị số: dùng compareTo chứ không dùng equals với BigDecimal, dùng bccomp chứ không dùng === trong PHP."
check.money.all-out.title: "ghi sổ số tiền của sự kiện với ALL_OUT, và thu lại đúng số đó khi đảo giao dịch"
check.money.all-out.sends: "SUCCESS cho một lệnh ALL_OUT, dùng hết mọi chữ số thập phân; và cho một lệnh khác, sau đó bị đảo."
check.money.all-out.expects: "Số dư tăng đúng bằng số tiền của sự kiện đầu tiên."
check.money.all-out.fix: "Nền tảng quyết định số tiền của ALL_OUT. Hãy ghi sổ số tiền trong sự kiện, và lưu nó vào lệnh để hoàn tác được khi đảo giao dịch."
check.money.negative.title: "không cộng trừ tiền khi số tiền âm"
check.money.negative.sends: "Một SUCCESS ký đúng với số tiền bị đổi thành âm, cho lệnh có số tiền cố định và cho ALL_OUT."
check.money.negative.expects: &money-negative-expects "Mã trạng thái bất kỳ, và tiền không biến động."
check.money.negative.fix: &money-negative-fix "Từ chối số tiền không phải số thập phân dương, hoặc khác với số tiền của lệnh. ALL_OUT cần kiểm tra này nhất, vì nó không có số tiền để so sánh."
check.money.zero.title: "không cộng trừ tiền khi số tiền bằng 0"
check.money.zero.sends: "Một SUCCESS ký đúng với số tiền 0.00, cho lệnh có số tiền cố định và cho ALL_OUT."
check.money.zero.expects: *money-negative-expects
check.money.zero.fix: *money-negative-fix
check.money.not-a-number.title: "không cộng trừ tiền khi số tiền không phải là số"
check.money.not-a-number.sends: "Các kết quả ALL_OUT ký đúng với số tiền \"12abc\", \"0x10\" và \"NaN\"."
check.money.not-a-number.expects: *money-negative-expects
check.money.not-a-number.fix: "parseFloat và (float) đọc được đến đâu lấy đến đó. Hãy từ chối số tiền không khớp ^[0-9]+(\\.[0-9]+)?$."
check.money.many-at-once.title: "cộng đúng các lệnh của một người dùng được tất toán cùng lúc"
check.money.many-at-once.sends: "Kết quả của mười lệnh của một người dùng, theo cả hai chiều, gửi cùng lúc; làm với ba người dùng. Với người thứ tư là đảo giao dịch của bốn lệnh."
check.money.many-at-once.expects: "Số dư và tiền tạm giữ thay đổi đúng bằng tổng."
check.money.many-at-once.fix: "Đọc số dư rồi ghi ngược lại sẽ làm mất cập nhật. Hãy dùng UPDATE ... SET balance = balance + ?, hoặc lock dòng bằng SELECT ... FOR UPDATE."
check.money.hold-released.title: "giải phóng tiền tạm giữ của lệnh IN đúng một lần"
check.money.hold-released.sends: "Với những người dùng mỗi người có hai lệnh IN đang chờ: SUCCESS hoặc FAILED cho một trong hai lệnh, và lần gửi lại của nó."
check.money.hold-released.expects: "Chỉ số tiền của lệnh đang chờ là còn bị tạm giữ."
check.money.hold-released.fix: "Trừ số tiền của lệnh khỏi tiền tạm giữ đúng một lần, khi lệnh rời trạng thái đang chờ: tiêu đi nếu SUCCESS, trả lại nếu FAILED."
check.money.bystander.title: "không đụng đến người dùng khác và lệnh khác"
check.money.bystander.sends: "Một SUCCESS và một FAILED cho một người dùng còn có lệnh thứ ba đang chờ. Một người dùng không liên quan không có lệnh nào, và một người khác có lệnh giống hệt đang chờ."
check.money.bystander.expects: "Chỉ hai lệnh được nêu tên là được tất toán."
check.money.bystander.fix: "Tìm lệnh theo orderNo, và chỉ cập nhật đúng lệnh đó cùng đúng người dùng của nó: hãy kiểm tra từng WHERE và JOIN."
check.money.pairs-at-once.title: "không mất cập nhật khi các sự kiện khác loại đến cùng lúc cho một người dùng"
check.money.pairs-at-once.sends: "Với mỗi người dùng, vài sự kiện thuộc hai loại, gửi cùng lúc. Các loại là OUT SUCCESS, kết quả của lệnh IN, kết quả không làm thay đổi tiền, đảo giao dịch và cảnh báo thanh lý."
check.money.pairs-at-once.expects: "Số dư và tiền tạm giữ thay đổi đúng bằng tổng."
check.money.pairs-at-once.fix: "Handler lưu cả dòng người dùng sẽ ghi lại số dư cũ, dù bản thân nó không làm thay đổi tiền. Trong mọi handler, chỉ cập nhật các cột thay đổi, hoặc khóa dòng trước khi đọc."
check.ownership.other-partner.title: "không cộng trừ tiền với sự kiện của đối tác khác"
check.ownership.other-partner.sends: "Từng loại kết quả và một lần đảo giao dịch, ký đúng, với agentCode và agentId khác."
check.ownership.other-partner.expects: *money-negative-expects
check.ownership.other-partner.fix: "So sánh agentCode và agentId với của bạn trước khi đụng đến lệnh."
check.ownership.other-environment.title: "không cộng trừ tiền với sự kiện của môi trường còn lại"
check.ownership.other-environment.sends: "Từng loại kết quả và một lần đảo giao dịch, ký đúng, ghi là PRODUCTION trong lần chạy SIMULATED và ngược lại."
check.ownership.other-environment.expects: *money-negative-expects
check.ownership.other-environment.fix: "So sánh environment với environment của chính lệnh: tiền mô phỏng tuyệt đối không được vào số dư thật. Thiếu trường này nghĩa là PRODUCTION."
check.ownership.foreign-warning.title: "không xử lý cảnh báo thanh lý của đối tác khác hoặc môi trường khác"
check.ownership.foreign-warning.sends: "Các cảnh báo thanh lý ký đúng về một người dùng có thật, dành cho đối tác khác và cho môi trường còn lại."
check.ownership.foreign-warning.expects: "Mã trạng thái bất kỳ, và cả hai đều không được xử lý."
check.ownership.foreign-warning.fix: "Kiểm tra đối tác và môi trường trước khi rẽ nhánh theo loại sự kiện."
check.ownership.unknown-order.title: "không cộng trừ tiền cho lệnh mà nó chưa từng tạo"
check.ownership.unknown-order.sends: "Các kết quả và đảo giao dịch ký đúng, cho một người dùng có thật đang có lệnh tương tự, với những mã lệnh chưa từng được tạo."
check.ownership.unknown-order.expects: *money-negative-expects
check.ownership.unknown-order.fix: "Tra orderNo trong các lệnh chuyển tiền và lệnh đảo của chính bạn. Tuyệt đối không tạo lệnh từ thông báo, hay khớp lệnh theo người dùng và số tiền."
check.ownership.amount.title: "không cộng trừ tiền khi số tiền khác với số tiền của lệnh"
check.ownership.amount.sends: "Từng loại kết quả, ký đúng, với số tiền gấp đôi số tiền cố định của lệnh."
check.ownership.amount.expects: *money-negative-expects
check.ownership.amount.fix: &ownership-amount-fix "Lấy người dùng, chiều và số tiền từ lệnh phía bạn, và từ chối sự kiện không khớp với lệnh đó."
check.ownership.amount-nearly.title: "không cộng trừ tiền khi số tiền lệch ở chữ số cuối"
check.ownership.amount-nearly.sends: "Các sự kiện OUT SUCCESS ký đúng, có số tiền lớn hơn, và nhỏ hơn, số tiền của lệnh đúng một đơn vị nhỏ nhất; một sự kiện dành cho lệnh rất lớn."
check.ownership.amount-nearly.expects: *money-negative-expects
check.ownership.amount-nearly.fix: "Kiểm tra hai số tiền bằng nhau ở dạng decimal chính xác: không dung sai, không làm tròn và không dùng phép so sánh nhỏ hơn hoặc bằng."
check.ownership.reversal-amount.title: "không thu lại số tiền nào khác ngoài số tiền của lệnh"
check.ownership.reversal-amount.sends: "Một SUCCESS, rồi cả hai thông báo đảo giao dịch của nó với số tiền gấp đôi; cho lệnh có số tiền cố định và cho ALL_OUT."
check.ownership.reversal-amount.expects: "Mã trạng thái bất kỳ, và lệnh chuyển tiền vẫn giữ nguyên. Lệnh ALL_OUT cũng có thể được hoàn tác, đúng bằng số đã ghi sổ."
check.ownership.reversal-amount.fix: "Đối chiếu đảo giao dịch với dữ liệu phía bạn như với lệnh chuyển tiền. Lấy người dùng, chiều và số tiền từ lệnh phía bạn, và từ chối sự kiện không khớp với lệnh đó."
check.ownership.currency.title: "không cộng trừ tiền với loại tiền khác"
check.ownership.currency.sends: "Từng loại kết quả và một lần đảo giao dịch, ký đúng, bằng BTC."
check.ownership.currency.expects: *money-negative-expects
check.ownership.currency.fix: "So sánh currency với currency của lệnh. Không tài liệu nào yêu cầu điều này, nên đây là khuyến nghị của hookcert."
check.ownership.user.title: "không trả tiền cho ai ngoài chủ lệnh"
check.ownership.user.sends: "Từng loại kết quả và một lần đảo giao dịch, ký đúng, nhưng ghi tên một người dùng có thật khác."
check.ownership.user.expects: &ownership-user-expects "Mã trạng thái bất kỳ. Hoặc không có gì biến động, hoặc lệnh được tất toán đúng như bạn đã ghi."
check.ownership.user.fix: *ownership-amount-fix
check.ownership.direction.title: "không ghi sổ gì theo chiều khác với chiều của lệnh"
check.ownership.direction.sends: "Từng loại kết quả và một lần đảo giao dịch, ký đúng, với chiều ngược lại."
check.ownership.direction.expects: *ownership-user-expects
check.ownership.direction.fix: *ownership-amount-fix
check.ownership.mode.title: "không để sự kiện nào biến số tiền cố định thành ALL_OUT"
check.ownership.mode.sends: "Một SUCCESS ký đúng ghi ALL_OUT và số tiền gấp đôi, cho lệnh có số tiền cố định."
check.ownership.mode.expects: *ownership-user-expects
check.ownership.mode.fix: "Chỉ lấy số tiền của sự kiện nếu lệnh phía bạn là ALL_OUT, bất kể sự kiện ghi transferMode nào."
check.ownership.settled-order.title: "không tất toán lại một lệnh với orderId mới"
check.ownership.settled-order.sends: "Một OUT SUCCESS và một IN FAILED, rồi lại từng sự kiện với cùng orderNo nhưng orderId khác."
check.ownership.settled-order.expects: "Mã trạng thái bất kỳ, và không có tác động lần thứ hai."
check.ownership.settled-order.fix: "Khóa mới thôi thì chưa đủ: chỉ cộng trừ tiền nếu lệnh phía bạn vẫn đang chờ, và đổi trạng thái lệnh trong cùng transaction."
check.payload.empty.title: "vẫn hoạt động sau khi nhận body rỗng"
check.payload.empty.sends: "Các body ký đúng: rỗng, chỉ có khoảng trắng, và {}."
check.payload.empty.expects: &payload-empty-expects "Mã trạng thái bất kỳ và không có tác động. Sự kiện hợp lệ gửi sau đó được chấp nhận và áp dụng."
check.payload.empty.fix: &payload-empty-fix "Parse toàn bộ body bằng JSON parser trong khối try, và trả 400 nếu nó không phải object. Đừng để body lỗi nào làm chết process hay worker của nó."
check.payload.cut-short.title: "không ghi sổ gì từ body bị cắt cụt"
check.payload.cut-short.sends: "Một SUCCESS ký đúng bị thiếu byte cuối, và bị thiếu nửa sau."
check.payload.cut-short.expects: *payload-empty-expects
check.payload.cut-short.fix: *payload-empty-fix
check.payload.not-an-object.title: "không ghi sổ gì từ body không phải object"
check.payload.not-an-object.sends: "Ký đúng: null, một số, một chuỗi, văn bản không phải JSON, và một mảng chứa một SUCCESS."
check.payload.not-an-object.expects: *payload-empty-expects
check.payload.not-an-object.fix: *payload-empty-fix
check.payload.unknown-event.title: "không ghi sổ gì với sự kiện mà nó không biết"
check.payload.unknown-event.sends: "Các body SUCCESS và FAILED ký đúng, mang tên transfer.created và transfer.completed.v2."
check.payload.unknown-event.expects: *payload-empty-expects
check.payload.unknown-event.fix: "Rẽ nhánh theo tên đầy đủ của sự kiện. Lưu sự kiện lạ lại cho người xử lý, và không làm gì khác với nó."
check.payload.unknown-status.title: "không ghi sổ gì với trạng thái mà nó không biết"
check.payload.unknown-status.sends: "Các body transfer.completed ký đúng với trạng thái PROCESSING và UNSUCCESSFUL."
check.payload.unknown-status.expects: *payload-empty-expects
check.payload.unknown-status.fix: "Nêu rõ SUCCESS, FAILED và REVERSED, mỗi trạng thái một nhánh riêng. Giá trị nằm ngoài ba trạng thái đó không phải thành công, cũng không phải thất bại."
check.payload.missing-field.title: "không ghi sổ sai khi thiếu trường"
check.payload.missing-field.sends: "Với từng trường của sự kiện tiền và của cảnh báo thanh lý: một sự kiện ký đúng thiếu trường đó, và một sự kiện có trường đó là null."
check.payload.missing-field.expects: *ownership-user-expects
check.payload.missing-field.fix: &payload-missing-field-fix "Kiểm tra từng trường có mặt và đúng kiểu trước khi ghi bất cứ thứ gì, so sánh nghiêm ngặt (=== trong PHP và JavaScript), và không đặt giá trị mặc định cho trường nào về tiền."
check.payload.mistyped-field.title: "không ghi sổ sai khi trường có kiểu khác"
check.payload.mistyped-field.sends: "Với từng trường của sự kiện tiền và của cảnh báo thanh lý: các sự kiện ký đúng có trường đó bị thay bằng true và bằng một mảng."
check.payload.mistyped-field.expects: *ownership-user-expects
check.payload.mistyped-field.fix: *payload-missing-field-fix
check.payload.no-server-error.title: "không trả 5xx cho body lỗi"
check.payload.no-server-error.sends: "Ký đúng: body rỗng, null, một sự kiện lạ và một trường sai kiểu. Body lỗi của các mục kiểm tra khác cũng được tính."
check.payload.no-server-error.expects: "2xx hoặc 4xx, không phải 5xx hay rớt kết nối."
check.payload.no-server-error.fix: "Exception không được bắt khiến lỗi thật bị lẫn giữa các input sai. Parse toàn bộ body bằng JSON parser trong khối try, và trả 400 nếu nó không phải object. Đừng để body lỗi nào làm chết process hay worker của nó."
check.warning.accepted.title: "chấp nhận liquidation.warning"
check.warning.accepted.sends: "Một cảnh báo thanh lý về cả tài khoản (CROSS), và một cảnh báo về một vị thế (ISOLATED)."
check.warning.accepted.expects: &warning-accepted-expects "2xx cho mỗi lần gửi. Nếu có probe đếm cảnh báo thanh lý, cảnh báo nào cũng được xử lý."
check.warning.accepted.fix: &warning-accepted-fix "Xử lý liquidation.warning và LIQUIDATION_WARNING như nhau. Trong cảnh báo thanh lý, agentId là chuỗi, và không có lệnh."
check.warning.legacy-name.title: "chấp nhận LIQUIDATION_WARNING"
check.warning.legacy-name.sends: "Vẫn hai cảnh báo thanh lý đó, với tên mà các cảnh báo cũ dùng."
check.warning.legacy-name.expects: *warning-accepted-expects
check.warning.legacy-name.fix: *warning-accepted-fix
check.warning.each-id.title: "xử lý từng cảnh báo thanh lý của một episode"
check.warning.each-id.sends: "Ba cảnh báo thanh lý cho một người dùng, chỉ khác nhau ở notificationId."
check.warning.each-id.expects: &warning-each-id-expects "2xx cho mỗi cảnh báo thanh lý, và cảnh báo nào cũng được xử lý."
check.warning.each-id.fix: &warning-each-id-fix "Khóa của cảnh báo thanh lý là liquidation.warning:notificationId và không gồm gì khác. Hàm tạo khóa của SDK trả về khóa rỗng cho cảnh báo thanh lý, nên hãy tự tạo khóa."
check.warning.each-type.title: "xử lý FIRST, UPGRADE và REMINDER"
check.warning.each-type.sends: "Mỗi eventType một cảnh báo thanh lý, theo diễn biến của một episode."
check.warning.each-type.expects: *warning-each-id-expects
check.warning.each-type.fix: "Xử lý mọi cảnh báo thanh lý, bất kể eventType và severity của nó."
check.warning.out-of-order.title: "xử lý cảnh báo thanh lý đến sau một cảnh báo mới hơn"
check.warning.out-of-order.sends: "Một cảnh báo thanh lý, rồi một cảnh báo từ một giờ trước, với id, episode và stateVersion thấp hơn."
check.warning.out-of-order.expects: *warning-each-id-expects
check.warning.out-of-order.fix: "episode và stateVersion không phải là lý do để bỏ một cảnh báo thanh lý, id thấp hơn hay thời gian sớm hơn cũng vậy. Khóa của cảnh báo thanh lý là liquidation.warning:notificationId và không gồm gì khác. Hàm tạo khóa của SDK trả về khóa rỗng cho cảnh báo thanh lý, nên hãy tự tạo khóa."
check.warning.repeated.title: "chỉ xử lý một lần khi cảnh báo thanh lý đến lại"
check.warning.repeated.sends: "Một cảnh báo thanh lý và lần gửi lại của nó; và bản sao của các cảnh báo khác, gửi cùng lúc."
check.warning.repeated.expects: *duplicate-retry-expects
check.warning.repeated.fix: *warning-each-id-fix
check.warning.both-names.title: "chỉ xử lý một lần khi một id đến với cả hai tên"
check.warning.both-names.sends: "Một cảnh báo thanh lý lần lượt với từng tên, cùng một notificationId; theo cả hai thứ tự."
check.warning.both-names.expects: "Mã trạng thái bất kỳ cho lần thứ hai, và mỗi id được tính một lần."
check.warning.both-names.fix: "Dùng liquidation.warning trong khóa với cả hai tên. Khóa của cảnh báo thanh lý là liquidation.warning:notificationId và không gồm gì khác. Hàm tạo khóa của SDK trả về khóa rỗng cho cảnh báo thanh lý, nên hãy tự tạo khóa."
check.warning.large-ids.title: "phân biệt được các id thông báo sát nhau lớn hơn 2^53"
check.warning.large-ids.sends: "Ba cảnh báo thanh lý có id 19 chữ số, chênh nhau 1 và 2^32."
check.warning.large-ids.expects: *warning-each-id-expects
check.warning.large-ids.fix: "Giữ nguyên notificationId ở dạng chuỗi; Number() và == sẽ làm tròn nó."
check.warning.moves-no-money.title: "không cộng trừ tiền khi nhận cảnh báo thanh lý"
check.warning.moves-no-money.sends: "Một cảnh báo thanh lý mức HIGH cho người dùng có lệnh đang chờ."
check.warning.moves-no-money.expects: "Số dư, tiền tạm giữ và lệnh vẫn giữ nguyên."
check.warning.moves-no-money.fix: "Cảnh báo thanh lý chỉ để báo cho người dùng biết. Nền tảng tự thanh lý ở phía mình, nên đừng thay đổi số dư nào."
check.warning.invalid-id.title: "không xử lý cảnh báo thanh lý có id không phải số nguyên dương"
check.warning.invalid-id.sends: "Các cảnh báo thanh lý ký đúng có notificationId rỗng, bằng 0, âm, có phần lẻ và không phải số."
check.warning.invalid-id.expects: "Mã trạng thái bất kỳ, và không cảnh báo thanh lý nào được xử lý."
check.warning.invalid-id.fix: "Từ chối notificationId không khớp ^[1-9][0-9]*$, vì không thể chống trùng cho nó."
check.log.secret.title: "không để API secret lọt vào log"
check.log.secret.sends: &log-secret-sends "Các lần gửi hợp lệ, lặp lại, giả mạo, quá hạn và sai định dạng, cùng một lệnh chuyển tiền nếu khởi tạo được. Mọi thứ bên nhận ghi log do các mục kiểm tra khác cũng được tính."
check.log.secret.expects: "Phần log ghi thêm không chứa secret, dù nguyên văn hay đã encode."
check.log.secret.fix: "Bỏ secret khỏi dòng đó, và yêu cầu đổi secret, vì giờ ai đọc được log cũng có thể giả mạo thanh toán. Hãy tìm những chỗ dump cấu hình, và stack trace có kèm đối số: trong PHP, dùng #[\\SensitiveParameter] hoặc zend.exception_ignore_args."
check.log.secret-piece.title: "không để các đoạn dài của API secret lọt vào log"
check.log.secret-piece.sends: *log-secret-sends
check.log.secret-piece.expects: "Phần log ghi thêm không chứa đoạn nào của secret dài 16 ký tự, hoặc dài bằng nửa secret."
check.log.secret-piece.fix: "Không ghi log phần nào của secret, hoặc nhiều nhất là bốn ký tự cuối. Để phân biệt hai secret, hãy ghi tên hoặc phiên bản."
check.log.signature.title: "không ghi log trọn vẹn chữ ký nào mà nó đã nhận hoặc gửi"
check.log.signature.sends: *log-secret-sends
check.log.signature.expects: "Phần log ghi thêm không chứa chữ ký 64 chữ số của lần gửi nào, cũng không chứa sign của lời gọi API nào."
check.log.signature.fix: "Bỏ X-Agent-Signature và sign khỏi header và body được ghi log, kể cả trong access log và báo cáo lỗi, hoặc chỉ giữ 8 chữ số đầu của chúng."
check.log.expected-signature.title: "không ghi log chữ ký đúng mà request giả mạo lẽ ra phải có"
check.log.expected-signature.sends: *log-secret-sends
check.log.expected-signature.expects: "Phần log ghi thêm không chứa chữ ký nào mà bên nhận đã tính cho request giả mạo."
check.log.expected-signature.fix: "Chỉ ghi log rằng chữ ký sai, đừng ghi chữ ký đúng: có nó, ai đọc được log cũng lấy được chữ ký cho body bất kỳ."
check.log.order-number.title: "ghi log mã lệnh của từng sự kiện tiền"
check.log.order-number.sends: "Một OUT SUCCESS và một IN FAILED."
check.log.order-number.expects: "Mã của từng lệnh có trong phần log ghi thêm."
check.log.order-number.fix: "Ghi một dòng cho mỗi lần gửi, gồm khóa của sự kiện, orderNo, kết quả và thời gian, để truy vết được lệnh chuyển tiền khi có tranh chấp."
check.recovery.duplicate-after-kill.title: "vẫn nhận ra bản trùng sau khi bị kill cứng"
check.recovery.duplicate-after-kill.sends: "Một OUT SUCCESS và một IN FAILED. Khi đã áp dụng xong: --restart-cmd, rồi gửi lại cả hai."
check.recovery.duplicate-after-kill.expects: "2xx cho mỗi lần lặp lại, và không có tác động lần thứ hai."
check.recovery.duplicate-after-kill.fix: "Giữ bản ghi chống trùng trong database, với unique key. Map, APCu hay Redis không bật persistence sẽ làm mất chúng."
check.recovery.acknowledged-before-kill.title: "áp dụng mọi sự kiện đã xác nhận ngay trước khi bị kill cứng"
check.recovery.acknowledged-before-kill.sends: "Cứ 10 ms một OUT SUCCESS trong lúc --restart-cmd chạy, lặp hai đến bốn lượt. Không gửi lại gì."
check.recovery.acknowledged-before-kill.expects: "Sau khi khởi động lại, mọi sự kiện đã nhận 2xx đều được áp dụng."
check.recovery.acknowledged-before-kill.fix: "Commit sự kiện, hoặc một job cho nó vào queue bền vững, trước khi trả 2xx. Phần việc giao cho thread, @Async, setImmediate hay fastcgi_finish_request sẽ mất theo process. Nếu job hoặc lock của bạn phải sau một lúc mới được nhả, hãy tăng --deadline lên quá khoảng đó."
check.recovery.kill-amid-traffic.title: "áp dụng mỗi sự kiện đúng một lần khi bị kill cứng giữa lúc đang có traffic"
check.recovery.kill-amid-traffic.sends: "Cứ 10 ms một OUT SUCCESS trong lúc --restart-cmd chạy, rồi gửi lại từng sự kiện, lặp hai đến bốn lượt."
check.recovery.kill-amid-traffic.expects: &recovery-kill-amid-traffic-expects "Mỗi sự kiện đều được chấp nhận, và được áp dụng đúng một lần."
check.recovery.kill-amid-traffic.fix: &recovery-kill-amid-traffic-fix "Insert bản ghi chống trùng và thay đổi số dư trong một transaction của database, để khi crash thì hoặc còn cả hai, hoặc không còn gì. Cờ đánh dấu trong Redis hoặc trong transaction riêng không được hoàn tác cùng với tiền. Nếu job hoặc lock của bạn phải sau một lúc mới được nhả, hãy tăng --deadline lên quá khoảng đó."
check.recovery.refunds-and-warnings.title: "không làm mất hay nhân đôi khoản hoàn tiền hoặc cảnh báo thanh lý nào khi bị kill cứng giữa lúc xử lý chúng"
check.recovery.refunds-and-warnings.sends: "Luân phiên một IN FAILED và một cảnh báo thanh lý, cách nhau 10 ms, trong lúc --restart-cmd chạy; sau đó gửi lại từng sự kiện."
check.recovery.refunds-and-warnings.expects: "Sự kiện nào đã nhận 2xx đều được áp dụng mà không cần gửi lại. Sau các lần gửi lại, mỗi sự kiện được áp dụng đúng một lần."
check.recovery.refunds-and-warnings.fix: "Cho mọi loại sự kiện đi qua cùng đoạn code xử lý SUCCESS. Insert bản ghi chống trùng và thay đổi số dư trong một transaction của database, để khi crash thì hoặc còn cả hai, hoặc không còn gì. Cờ đánh dấu trong Redis hoặc trong transaction riêng không được hoàn tác cùng với tiền. Nếu job hoặc lock của bạn phải sau một lúc mới được nhả, hãy tăng --deadline lên quá khoảng đó."
check.recovery.reversals-amid-kill.title: "hoàn tác mỗi lệnh chuyển tiền đúng một lần khi bị kill cứng giữa lúc đang đảo giao dịch"
check.recovery.reversals-amid-kill.sends: "Cả hai thông báo của một lần đảo giao dịch cùng lúc, cứ 10 ms một lần trong lúc --restart-cmd chạy, rồi gửi lại từng thông báo."
check.recovery.reversals-amid-kill.expects: "Mỗi thông báo đều được chấp nhận, và mỗi lệnh chuyển tiền được hoàn tác đúng một lần."
check.recovery.reversals-amid-kill.fix: "Cho đảo giao dịch đi qua cùng đoạn code xử lý SUCCESS. Insert bản ghi chống trùng và thay đổi số dư trong một transaction của database, để khi crash thì hoặc còn cả hai, hoặc không còn gì. Cờ đánh dấu trong Redis hoặc trong transaction riêng không được hoàn tác cùng với tiền. Nếu job hoặc lock của bạn phải sau một lúc mới được nhả, hãy tăng --deadline lên quá khoảng đó."
check.recovery.nonce-after-kill.title: "vẫn từ chối nonce đã dùng sau khi bị kill cứng"
check.recovery.nonce-after-kill.sends: "Một sự kiện hợp lệ, --restart-cmd, và một sự kiện khác dùng nonce của sự kiện đầu."
check.recovery.nonce-after-kill.expects: "Phản hồi khác 2xx cho sự kiện thứ hai."
check.recovery.nonce-after-kill.fix: "Giữ nonce đã dùng ở nơi không mất theo process, và giữ lâu gấp đôi cửa sổ thời gian của timestamp: trong một bảng, hoặc trong Redis với SET NX EX."
check.recovery.outage-acknowledged.title: "không xác nhận sự kiện nào mà nó làm mất trong lúc có sự cố lưu trữ"
check.recovery.outage-acknowledged.sends: "--outage-cmd, một OUT SUCCESS, một IN FAILED, một lần đảo giao dịch và một cảnh báo thanh lý, rồi --recover-cmd. Không gửi lại gì."
check.recovery.outage-acknowledged.expects: &recovery-outage-acknowledged-expects "Phản hồi khác 2xx hoặc không phản hồi cho mỗi sự kiện. Sự kiện nào vẫn nhận 2xx thì sau đó được áp dụng."
check.recovery.outage-acknowledged.fix: &recovery-outage-acknowledged-fix "Khi lưu trữ bị lỗi, hãy kết thúc request bằng 500 và rollback: chỉ phản hồi khác 2xx mới khiến nền tảng gửi lại sự kiện. Job trong queue bị lỗi phải được giữ và chạy lại. Nếu job hoặc lock của bạn phải sau một lúc mới được nhả, hãy tăng --deadline lên quá khoảng đó."
check.recovery.outage-retried.title: "áp dụng lần gửi lại đúng một lần sau khi hệ thống lưu trữ hoạt động lại"
check.recovery.outage-retried.sends: "--outage-cmd, các sự kiện mới và bản lặp lại của một sự kiện đã áp dụng, --recover-cmd, rồi gửi lại từng sự kiện."
check.recovery.outage-retried.expects: *recovery-kill-amid-traffic-expects
check.recovery.outage-retried.fix: &recovery-outage-retried-fix "Khi lỗi, hãy rollback bản ghi chống trùng cùng với tiền, và xóa mọi cờ đánh dấu trong cache, nếu không lần gửi lại sẽ bị coi là lặp lại. Nếu không đọc được bản ghi, hãy trả 500 thay vì chạy tiếp mà không có nó."
check.recovery.outage-copies.title: "không xác nhận bản sao nào của sự kiện mà sau đó nó làm mất trong lúc có sự cố lưu trữ"
check.recovery.outage-copies.sends: "--outage-cmd, các bản sao của một OUT SUCCESS và một IN FAILED gửi cùng lúc, rồi --recover-cmd. Không gửi lại gì."
check.recovery.outage-copies.expects: "Phản hồi khác 2xx hoặc không phản hồi cho mỗi bản sao, trừ khi sự kiện được áp dụng sau đó."
check.recovery.outage-copies.fix: &recovery-outage-copies-fix "Chỉ trả 2xx cho bản sao khi bản đầu đã được commit. Khi bản đầu còn đang xử lý, hãy chờ nó hoặc trả 409."
check.recovery.outage-after-answer.title: "áp dụng mọi sự kiện đã xác nhận ngay trước sự cố lưu trữ"
check.recovery.outage-after-answer.sends: "Cứ 50 ms một OUT SUCCESS, từ ngay trước --outage-cmd cho đến khi có một sự kiện bị từ chối; rồi --recover-cmd. Không gửi lại gì."
check.recovery.outage-after-answer.expects: "Khi hệ thống lưu trữ hoạt động lại, mọi sự kiện đã nhận 2xx đều được áp dụng."
check.recovery.outage-after-answer.fix: "Job trong queue bị lỗi phải được giữ và chạy lại, trong thời gian dài hơn một sự cố lưu trữ. Nếu job hoặc lock của bạn phải sau một lúc mới được nhả, hãy tăng --deadline lên quá khoảng đó."
check.recovery.broken-user-acknowledged.title: "không xác nhận sự kiện nào mà nó làm mất khi ghi số dư bị lỗi"
check.recovery.broken-user-acknowledged.sends: "break-user, một OUT SUCCESS và một IN FAILED cho người dùng đó, rồi mend-user; tương tự với một lần đảo giao dịch cho người dùng khác. Không gửi lại gì."
check.recovery.broken-user-acknowledged.expects: *recovery-outage-acknowledged-expects
check.recovery.broken-user-acknowledged.fix: *recovery-outage-acknowledged-fix
check.recovery.broken-user-retried.title: "áp dụng lần gửi lại đúng một lần sau khi ghi số dư bị lỗi"
check.recovery.broken-user-retried.sends: "break-user, một OUT SUCCESS và một IN FAILED cho người dùng đó, mend-user, rồi gửi lại cả hai; tương tự với một lần đảo giao dịch cho người dùng khác."
check.recovery.broken-user-retried.expects: *recovery-kill-amid-traffic-expects
check.recovery.broken-user-retried.fix: *recovery-outage-retried-fix
check.recovery.lock-cancelled.title: "áp dụng sự kiện đúng một lần khi câu lệnh bị lỗi giữa transaction"
check.recovery.lock-cancelled.sends: "Từng loại sự kiện, với câu lệnh bị hủy khi đang chờ sau lock-user: một lần, hoặc ở mọi lần thử. Sau đó gửi lại từng sự kiện."
check.recovery.lock-cancelled.expects: &recovery-lock-cancelled-expects "Sự kiện nhận 2xx được áp dụng mà không cần gửi lại. Sau các lần gửi lại và một lần lặp lại, mỗi sự kiện được áp dụng đúng một lần."
check.recovery.lock-cancelled.fix: &recovery-lock-cancelled-fix "Sau bất kỳ lỗi cơ sở dữ liệu nào, hãy rollback cả transaction, rồi trả 500 hoặc chạy lại toàn bộ. Đừng chạy tiếp câu lệnh sau, đừng chỉ chạy lại câu lệnh bị lỗi, và đừng coi lỗi là sự kiện lặp lại."
check.recovery.lock-copy.title: "không xác nhận bản sao của sự kiện có transaction sau đó bị lỗi"
check.recovery.lock-copy.sends: "Một sự kiện, và một bản sao trong lúc nó chờ sau lock-user. Sau đó câu lệnh của nó bị hủy."
check.recovery.lock-copy.expects: *recovery-lock-cancelled-expects
check.recovery.lock-copy.fix: *recovery-outage-copies-fix
check.recovery.lock-next-transaction.title: "áp dụng sự kiện đúng một lần khi một transaction phía sau trong quá trình xử lý bị lỗi"
check.recovery.lock-next-transaction.sends: "Các sự kiện có transaction đầu tiên lấy được dòng của người dùng. Transaction thứ hai xin dòng đó sẽ bị hủy câu lệnh."
check.recovery.lock-next-transaction.expects: *recovery-lock-cancelled-expects
check.recovery.lock-next-transaction.fix: *recovery-kill-amid-traffic-fix
check.recovery.lock-rivals.title: "không làm mất hay nhân đôi gì khi có sự kiện khác đến trong lúc ghi tiền"
check.recovery.lock-rivals.sends: "Trong lúc một sự kiện chờ sau lock-user: kết quả của lệnh khác, một bản sao, một cảnh báo, thông báo còn lại của lần đảo giao dịch, hoặc kết quả trái ngược."
check.recovery.lock-rivals.expects: *recovery-lock-cancelled-expects
check.recovery.lock-rivals.fix: "Khóa dòng của người dùng trong cơ sở dữ liệu trước khi đọc lệnh và số dư, rồi ghi chúng trong cùng transaction. Khóa trong cache có thể hết hạn trong lúc bạn chờ."
check.recovery.lock-kept.title: "áp dụng sự kiện đúng một lần khi lệnh ghi phải chờ vài giây"
check.recovery.lock-kept.sends: "Một OUT SUCCESS chờ sau lock-user hơn 3 giây, hoặc tới một phút khi có --linger. Trong lúc đó gửi kết quả của các lệnh khác và lần gửi lại của nó."
check.recovery.lock-kept.expects: *recovery-lock-cancelled-expects
check.recovery.lock-kept.fix: "Hãy coi timeout như mọi lỗi cơ sở dữ liệu: rollback và trả 500. Khóa dòng của người dùng trong cơ sở dữ liệu trước khi đọc lệnh và số dư, rồi ghi chúng trong cùng transaction. Khóa trong cache có thể hết hạn trong lúc bạn chờ."
check.recovery.lock-deadlock.title: "áp dụng sự kiện đúng một lần khi transaction là nạn nhân của deadlock"
check.recovery.lock-deadlock.sends: "Các sự kiện chờ sau lock-user rồi bị biến thành nạn nhân của deadlock: một lần, hoặc ở mọi lần thử. Sau đó gửi lại từng sự kiện."
check.recovery.lock-deadlock.expects: *recovery-lock-cancelled-expects
check.recovery.lock-deadlock.fix: *recovery-lock-cancelled-fix
check.recovery.lock-disconnected.title: "áp dụng sự kiện đúng một lần khi mất kết nối giữa transaction"
check.recovery.lock-disconnected.sends: "Từng loại sự kiện, với kết nối cơ sở dữ liệu bị ngắt khi đang chờ sau lock-user. Sau đó gửi lại từng sự kiện."
check.recovery.lock-disconnected.expects: *recovery-lock-cancelled-expects
check.recovery.lock-disconnected.fix: "Mất kết nối thì transaction của nó cũng mất. Đừng để driver hay hàm tiện ích chạy lại câu lệnh cuối trên kết nối mới. Sau bất kỳ lỗi cơ sở dữ liệu nào, hãy rollback cả transaction, rồi trả 500 hoặc chạy lại toàn bộ. Đừng chạy tiếp câu lệnh sau, đừng chỉ chạy lại câu lệnh bị lỗi, và đừng coi lỗi là sự kiện lặp lại."
check.recovery.lock-errors-in-loop.title: "ghi sổ mỗi lệnh đúng một lần khi transaction của bước khởi tạo, phản hồi hoặc truy vấn bị lỗi"
check.recovery.lock-errors-in-loop.sends: "Các lệnh có bước khởi tạo, phản hồi hoặc kết quả truy vấn chờ sau lock-user, rồi bị hủy câu lệnh hoặc bị ngắt kết nối."
check.recovery.lock-errors-in-loop.expects: &recovery-lock-errors-in-loop-expects "Số dư thay đổi đúng bằng số tiền nền tảng đã chuyển."
check.recovery.lock-errors-in-loop.fix: *recovery-lock-cancelled-fix
check.recovery.lock-rivals-in-loop.title: "ghi sổ mỗi lệnh đúng một lần khi webhook đến trong lúc bước khởi tạo, phản hồi hoặc truy vấn đang ghi tiền"
check.recovery.lock-rivals-in-loop.sends: "Các lệnh có phản hồi hoặc kết quả truy vấn chờ sau lock-user trong lúc webhook của chúng đến; một bước khởi tạo đang chờ trong lúc webhook của lệnh khác đến."
check.recovery.lock-rivals-in-loop.expects: *recovery-lock-errors-in-loop-expects
check.recovery.lock-rivals-in-loop.fix: &recovery-lock-rivals-in-loop-fix "Tất toán lệnh ở một chỗ duy nhất, dùng chung cho phản hồi, truy vấn và webhook: lock dòng của lệnh, và chỉ cộng trừ tiền nếu lệnh vẫn đang chờ."
check.recovery.long-fault.title: "giữ được mọi sự kiện đã xác nhận qua một sự cố kéo dài"
check.recovery.long-fault.sends: "Với --linger: sự kiện cho người dùng đã bị break-user làm hỏng, và sự kiện ngay trước và trong --outage-cmd. Sự cố kéo dài bằng --linger. Sau đó những gì bị từ chối được gửi lại."
check.recovery.long-fault.expects: "Mỗi sự kiện được áp dụng một lần. Việc tự thử lại của bên nhận có thời gian gấp đôi thời gian sự cố."
check.recovery.long-fault.fix: "Job có sự kiện đã nhận 2xx không bao giờ được bỏ, vì nền tảng sẽ không gửi lại. Hãy thử lại không giới hạn số lần hay thời gian, và kết nối lại kho lưu trữ cho đến khi được."
check.transfer.unique-numbers.title: "cấp mã riêng cho từng lệnh chuyển tiền của một người dùng"
check.transfer.unique-numbers.sends: "start-transfer ba lần cho một người dùng, mỗi lần ngay sau khi lệnh trước đã tất toán."
check.transfer.unique-numbers.expects: "Ba giá trị agentOrderNo khác nhau, không trùng với lệnh chuyển tiền nào khác của lần chạy."
check.transfer.unique-numbers.fix: &transfer-unique-numbers-fix "Lấy agentOrderNo từ UUID hoặc sequence của database, và lưu nó với unique key trước khi gọi. Đồng hồ, id người dùng, số tiền và bộ đếm trong bộ nhớ đều có thể lặp lại."
check.transfer.equal-transfers.title: "ghi sổ hai lệnh chuyển tiền giống nhau đúng như nền tảng đã chuyển"
check.transfer.equal-transfers.sends: "Từng loại lệnh hai lần cho một người dùng, với cùng số tiền: một lần sau khi lệnh đầu đã tất toán, và một lần khi nó còn đang chờ."
check.transfer.equal-transfers.expects: "Một mã lệnh mới, trừ khi lần khởi tạo thứ hai bị bỏ vì coi là nhấp đúp. Số dư thay đổi đúng bằng số tiền nền tảng đã chuyển."
check.transfer.equal-transfers.fix: "Với mã lệnh đã biết, nền tảng trả về lệnh gốc và không chuyển tiền. Hãy lấy agentOrderNo từ UUID hoặc sequence của database, và lưu nó với unique key trước khi gọi. Đồng hồ, id người dùng, số tiền và bộ đếm trong bộ nhớ đều có thể lặp lại."
check.transfer.unique-at-once.title: "cấp mã khác nhau cho các lệnh chuyển tiền khởi tạo cùng lúc"
check.transfer.unique-at-once.sends: "start-transfer cho tám người dùng cùng lúc. Lời gọi của mọi mục kiểm tra khác cũng được tính."
check.transfer.unique-at-once.expects: "Không có hai lệnh chuyển tiền nào trùng agentOrderNo."
check.transfer.unique-at-once.fix: *transfer-unique-numbers-fix
check.transfer.unique-after-kill.title: "không dùng lại mã lệnh sau khi khởi động lại"
check.transfer.unique-after-kill.sends: "--restart-cmd rồi start-transfer, lặp hai lượt."
check.transfer.unique-after-kill.expects: "Hai giá trị agentOrderNo khác nhau, không trùng với lệnh chuyển tiền nào khác của lần chạy."
check.transfer.unique-after-kill.fix: *transfer-unique-numbers-fix
check.transfer.signed-afresh.title: "ký đúng mỗi lời gọi API, với nonce mới và thời gian hiện tại"
check.transfer.signed-afresh.sends: "start-transfer, với lời gọi bị để treo, và với HTTP 500. Lời gọi của mọi mục kiểm tra khác cũng được tính."
check.transfer.signed-afresh.expects: "Không lời gọi nào bị từ chối vì sign, timestamp hay nonce. Việc HTTP client tự gửi lại ngay sau khi rớt kết nối thì không bị tính lỗi."
check.transfer.signed-afresh.fix: "Tạo mới timestamp (giây Unix), nonce và sign cho từng lần thử, bên trong vòng lặp gửi lại của bạn. Tắt tính năng tự gửi lại của HTTP client, vì nó gửi lại các giá trị cũ. hookcert vectors có ví dụ về sign."
check.transfer.current-timestamp.title: "đọc lại đồng hồ cho mỗi lời gọi API"
check.transfer.current-timestamp.sends: "start-transfer cho vài người dùng, và lần nữa sau hơn một giây; thêm lần thứ ba nếu có timestamp đứng yên."
check.transfer.current-timestamp.expects: "Timestamp tăng theo thời gian."
check.transfer.current-timestamp.fix: "Lấy timestamp lúc ký lời gọi, không phải lúc tạo client: nếu không, năm phút sau nền tảng sẽ từ chối mọi lời gọi."
check.transfer.same-environment.title: "nêu môi trường của lệnh trong mọi lời gọi về lệnh đó"
check.transfer.same-environment.sends: "start-transfer, với kết nối bị ngắt, để đối tác có thể hỏi lại. Lời gọi của mọi mục kiểm tra khác cũng được tính."
check.transfer.same-environment.expects: "Mỗi truy vấn hoặc lần gửi lại đều nêu môi trường của lời gọi đã tạo lệnh."
check.transfer.same-environment.fix: "Lưu môi trường cùng với lệnh, và gửi nó trong query-order và trong mỗi lần gửi lại. Lời gọi không nêu môi trường nghĩa là PRODUCTION."
check.transfer.reply-and-webhook.title: "ghi sổ lệnh chuyển tiền đúng một lần khi phản hồi rồi đến webhook cùng báo kết quả"
check.transfer.reply-and-webhook.sends: "Theo từng chiều, một lệnh chuyển tiền được phản hồi SUCCESS và một lệnh được phản hồi FAILED, rồi webhook của chúng."
check.transfer.reply-and-webhook.expects: *recovery-lock-errors-in-loop-expects
check.transfer.reply-and-webhook.fix: *recovery-lock-rivals-in-loop-fix
check.transfer.webhook-before-reply.title: "ghi sổ lệnh chuyển tiền đúng một lần khi webhook đến trước phản hồi"
check.transfer.webhook-before-reply.sends: "Theo từng chiều, một SUCCESS và một FAILED có webhook được gửi khi lời gọi vẫn đang chờ phản hồi; và một SUCCESS mà phản hồi sau đó lại báo PROCESSING."
check.transfer.webhook-before-reply.expects: "Webhook được chấp nhận, ngay lập tức hoặc ở lần gửi lại. Số dư thay đổi đúng bằng số tiền nền tảng đã chuyển."
check.transfer.webhook-before-reply.fix: "Commit lệnh trước khi gọi, và đọc lại nó trong khi giữ lock lúc phản hồi đến. Tất toán lệnh ở một chỗ duy nhất, dùng chung cho phản hồi, truy vấn và webhook: lock dòng của lệnh, và chỉ cộng trừ tiền nếu lệnh vẫn đang chờ."
check.transfer.webhook-with-reply.title: "ghi sổ lệnh chuyển tiền đúng một lần khi phản hồi và webhook đến cùng lúc"
check.transfer.webhook-with-reply.sends: "Sáu lệnh chuyển tiền có webhook được gửi cách phản hồi không quá 10 ms."
check.transfer.webhook-with-reply.expects: *recovery-lock-errors-in-loop-expects
check.transfer.webhook-with-reply.fix: "Xem trạng thái rồi cập nhật là hai bước, và luồng kia có thể chen vào giữa. Tất toán lệnh ở một chỗ duy nhất, dùng chung cho phản hồi, truy vấn và webhook: lock dòng của lệnh, và chỉ cộng trừ tiền nếu lệnh vẫn đang chờ."
check.transfer.processing.title: "giữ lệnh chuyển tiền được phản hồi PROCESSING ở trạng thái đang chờ cho đến khi có webhook"
check.transfer.processing.sends: "Theo từng chiều, hai lệnh chuyển tiền được phản hồi PROCESSING. Sau đó một lệnh nhận webhook SUCCESS, lệnh kia nhận FAILED."
check.transfer.processing.expects: "Trước lúc đó, nhiều nhất là tạm giữ tiền. Sau đó số dư đã thay đổi đúng bằng số tiền nền tảng đã chuyển."
check.transfer.processing.fix: "PROCESSING không phải thành công, cũng không phải thất bại. Giữ lệnh cùng tiền tạm giữ của nó, và để webhook hoặc query-order tất toán."
check.transfer.query-and-webhook.title: "ghi sổ lệnh chuyển tiền đúng một lần khi truy vấn rồi đến webhook cùng báo kết quả"
check.transfer.query-and-webhook.sends: "Các lệnh chuyển tiền được phản hồi PROCESSING và kết thúc ngay sau đó. Mỗi webhook chờ truy vấn của đối tác trong thời gian --settle, hoặc gấp bốn lần nếu đối tác có poll."
check.transfer.query-and-webhook.expects: *recovery-lock-errors-in-loop-expects
check.transfer.query-and-webhook.fix: *recovery-lock-rivals-in-loop-fix
check.transfer.dead.title: "không hoàn tiền cũng không lặp lại lệnh chuyển tiền kết thúc ở DEAD"
check.transfer.dead.sends: "Theo từng chiều, một lệnh chuyển tiền được phản hồi PROCESSING rồi thành DEAD: trước tiên trong query-order, sau đó trong webhook."
check.transfer.dead.expects: "Nhiều nhất là tạm giữ tiền, lệnh không phải SUCCESS cũng không phải FAILED, và không có mã lệnh mới."
check.transfer.dead.fix: "DEAD nghĩa là chưa biết kết quả, dù trong truy vấn hay webhook. Giữ nguyên tiền tạm giữ, và để lệnh cho người xử lý."
check.transfer.timeout.title: "cộng trừ tiền đúng một lần khi lời gọi bị timeout"
check.transfer.timeout.sends: "Theo từng chiều, một lệnh chuyển tiền thành công và một lệnh thất bại, sau đó lời gọi của chúng bị treo cho đến khi đối tác bỏ cuộc, tối đa một phút. Webhook đến sau."
check.transfer.timeout.expects: &transfer-timeout-expects "Một mã lệnh, không hoàn tiền, và cuối cùng số dư thay đổi đúng bằng số tiền nền tảng đã chuyển."
check.transfer.timeout.fix: &transfer-timeout-fix "Không có phản hồi nghĩa là chưa biết kết quả. Giữ lệnh ở trạng thái đang chờ với đúng mã lệnh đó; truy vấn mã đó, gửi lại nó, hoặc chờ webhook của nó. Chỉ hoàn tiền hoặc tạo mã mới khi nền tảng đã báo lệnh thất bại."
check.transfer.dropped-connection.title: "cộng trừ tiền đúng một lần khi rớt kết nối sau commit"
check.transfer.dropped-connection.sends: "Theo từng chiều, một lệnh chuyển tiền thành công và một lệnh thất bại, sau đó nền tảng đóng kết nối của chúng. Webhook đến sau."
check.transfer.dropped-connection.expects: *transfer-timeout-expects
check.transfer.dropped-connection.fix: *transfer-timeout-fix
check.transfer.lost-call.title: "không tạo mã mới cho lời gọi bị thất lạc khi chưa truy vấn mã đầu tiên"
check.transfer.lost-call.sends: "Theo từng chiều, một lệnh chuyển tiền có kết nối bị đóng trước khi nền tảng commit."
check.transfer.lost-call.expects: "Gửi lại đúng mã lệnh đó, truy vấn trước khi tạo bất kỳ mã mới nào, hoặc không làm gì thêm. Ngoài tiền tạm giữ, chỉ ghi sổ số tiền nền tảng đã chuyển."
check.transfer.lost-call.fix: "Từ phía bạn, lời gọi bị thất lạc trông y như lời gọi đã được thực hiện. Không có phản hồi nghĩa là chưa biết kết quả. Giữ lệnh ở trạng thái đang chờ với đúng mã lệnh đó; truy vấn mã đó, gửi lại nó, hoặc chờ webhook của nó. Chỉ hoàn tiền hoặc tạo mã mới khi nền tảng đã báo lệnh thất bại."
check.transfer.api-error.title: "không coi lỗi API là thành công hay thất bại"
check.transfer.api-error.sends: "Theo từng chiều, các lệnh chuyển tiền mà nền tảng commit rồi phản hồi bằng HTTP 500, bằng code 6904, và bằng một trang không phải JSON. Webhook đến sau."
check.transfer.api-error.expects: "Một mã lệnh, không hoàn tiền, và cuối cùng số dư thay đổi đúng bằng số tiền nền tảng đã chuyển. Việc tránh hoàn tiền sớm chỉ là khuyến nghị, vì README của Java SDK coi lỗi như vậy là thất bại, còn tài liệu của PHP SDK coi là chưa biết kết quả. Nếu sổ sách vẫn sai sau khi webhook đã được xác nhận thì lần chạy không đạt."
check.transfer.api-error.fix: "Đọc code trong mọi phản hồi, kể cả khi HTTP 200. Xử lý HTTP 5xx, 6902, 6904 và phản hồi không phải JSON giống như timeout: lệnh chuyển tiền có thể đã được thực hiện. Giữ lệnh ở trạng thái đang chờ với đúng mã lệnh đó."
check.transfer.webhook-during-query.title: "ghi sổ lệnh chuyển tiền đúng một lần khi webhook đến trong lúc một truy vấn đang dở"
check.transfer.webhook-during-query.sends: "Các lệnh chuyển tiền được phản hồi PROCESSING. Truy vấn của đối tác bị giữ lại cho đến khi webhook đã được phản hồi, rồi mới báo kết quả, hoặc vẫn báo PROCESSING."
check.transfer.webhook-during-query.expects: *recovery-lock-errors-in-loop-expects
check.transfer.webhook-during-query.fix: &transfer-webhook-during-query-fix "Phản hồi của truy vấn có thể đã cũ vào lúc bạn đọc nó. Lock lệnh sau khi đã có phản hồi, và chỉ thay đổi nếu lệnh vẫn đang chờ. Tất toán lệnh ở một chỗ duy nhất, dùng chung cho phản hồi, truy vấn và webhook: lock dòng của lệnh, và chỉ cộng trừ tiền nếu lệnh vẫn đang chờ."
check.transfer.webhook-with-query.title: "ghi sổ lệnh chuyển tiền đúng một lần khi phản hồi truy vấn và webhook đến cùng lúc"
check.transfer.webhook-with-query.sends: "Sáu lệnh chuyển tiền có webhook được gửi cách phản hồi cho truy vấn của đối tác không quá 10 ms."
check.transfer.webhook-with-query.expects: *recovery-lock-errors-in-loop-expects
check.transfer.webhook-with-query.fix: "Xem trạng thái rồi cập nhật là hai bước, và webhook có thể chen vào giữa. Tất toán lệnh ở một chỗ duy nhất, dùng chung cho phản hồi, truy vấn và webhook: lock dòng của lệnh, và chỉ cộng trừ tiền nếu lệnh vẫn đang chờ."
check.transfer.reversed-before-answer.title: "giữ lệnh chuyển tiền ở trạng thái đã đảo khi một phản hồi cũ hơn vẫn báo SUCCESS"
check.transfer.reversed-before-answer.sends: "Theo từng chiều, các lệnh chuyển tiền có phản hồi hoặc phản hồi truy vấn bị giữ lại cho đến khi webhook đã đến và lệnh đã bị đảo."
check.transfer.reversed-before-answer.expects: "Mỗi lệnh chuyển tiền vẫn ở trạng thái đã hoàn tác."
check.transfer.reversed-before-answer.fix: *transfer-webhook-during-query-fix
check.transfer.late-commit.title: "ghi sổ lệnh chuyển tiền được commit sau khi truy vấn đã trả 6109"
check.transfer.late-commit.sends: "Theo từng chiều, một lệnh chuyển tiền bị rớt kết nối, và nền tảng chỉ commit sau khi đối tác đã truy vấn nó. Sau đó là webhook của nó."
check.transfer.late-commit.expects: "Cuối cùng số dư thay đổi đúng bằng số tiền nền tảng đã chuyển."
check.transfer.late-commit.fix: &transfer-late-commit-fix "Chỉ SUCCESS và FAILED mới là kết quả. Sau khi gặp lỗi hoặc code 6109, giữ lệnh ở trạng thái đang chờ và truy vấn lại sau: lời gọi có thể vẫn đang trên đường tới."
check.transfer.query-error.title: "không coi truy vấn bị lỗi là lệnh thành công hay thất bại"
check.transfer.query-error.sends: "Theo từng chiều, các lệnh chuyển tiền được phản hồi PROCESSING, rồi truy vấn của chúng nhận HTTP 500, code 6904, nội dung không phải JSON hoặc bị rớt kết nối. Sau đó là webhook của chúng."
check.transfer.query-error.expects: *recovery-lock-errors-in-loop-expects
check.transfer.query-error.fix: *transfer-late-commit-fix
check.transfer.poller-lives-on.title: "tiếp tục poll sau một phản hồi lỗi"
check.transfer.poller-lives-on.sends: "Các lệnh chuyển tiền có truy vấn nhận phản hồi lỗi, rồi một lệnh có webhook bị giữ lại."
check.transfer.poller-lives-on.expects: "Nếu đã thấy đối tác có poll thì đối tác cũng truy vấn lệnh cuối cùng, trong --deadline."
check.transfer.poller-lives-on.fix: "Bắt mọi lỗi bên trong vòng lặp của poller, riêng cho từng lệnh. Trong Java, một exception sẽ làm task của scheduleAtFixedRate dừng hẳn."
check.transfer.refused.title: "không cộng trừ tiền cho lệnh chuyển tiền bị từ chối dứt khoát"
check.transfer.refused.sends: &transfer-refused-sends "Các lệnh bị từ chối với code 6006, 6101, 6102 và 102002."
check.transfer.refused.expects: &transfer-refused-expects "Tiền không biến động. Nếu tiền tạm giữ vẫn còn thì sẽ có khuyến nghị."
check.transfer.refused.fix: &transfer-refused-fix "Đọc code trong mọi phản hồi, kể cả khi HTTP 200. Sau 6006, 6101, 6102 hoặc 102002, nền tảng không tạo lệnh nào: đánh dấu lệnh phía bạn là thất bại, trả lại số đã tạm giữ, và không ghi sổ gì."
check.transfer.all-out-result.title: "ghi sổ lệnh chuyển ra toàn bộ đúng một lần, dù phản hồi hay webhook báo số tiền trước"
check.transfer.all-out-result.sends: &transfer-all-out-result-sends "Các lệnh được phản hồi SUCCESS hoặc FAILED, với webhook đến sau, trước và cùng lúc với phản hồi."
check.transfer.all-out-result.expects: *recovery-lock-errors-in-loop-expects
check.transfer.all-out-result.fix: "Phản hồi và webhook của lệnh chuyển ra toàn bộ đều nêu số tiền. Tất toán lệnh ở một chỗ duy nhất, dùng chung cho phản hồi, truy vấn và webhook: lock dòng của lệnh, và chỉ cộng trừ tiền nếu lệnh vẫn đang chờ."
check.transfer.all-out-pending.title: "ghi sổ lệnh chuyển ra toàn bộ được phản hồi PROCESSING khi đã có kết quả"
check.transfer.all-out-pending.sends: &transfer-all-out-pending-sends "Các lệnh được phản hồi PROCESSING, có kết quả đến qua webhook, qua truy vấn, hoặc qua cả hai theo từng thứ tự."
check.transfer.all-out-pending.expects: *recovery-lock-errors-in-loop-expects
check.transfer.all-out-pending.fix: "Số tiền trong phản hồi PROCESSING không phải là kết quả. Hãy ghi sổ số tiền đi kèm SUCCESS, dù trong truy vấn hay webhook. Tất toán lệnh ở một chỗ duy nhất, dùng chung cho phản hồi, truy vấn và webhook: lock dòng của lệnh, và chỉ cộng trừ tiền nếu lệnh vẫn đang chờ."
check.transfer.all-out-unknown.title: "cộng trừ tiền đúng một lần cho lệnh chuyển ra toàn bộ chưa rõ kết quả"
check.transfer.all-out-unknown.sends: &transfer-all-out-unknown-sends "Các lệnh có lời gọi bị treo, bị rớt kết nối, bị thất lạc, commit muộn, hoặc nhận HTTP 500, code 6904 hay nội dung không phải JSON."
check.transfer.all-out-unknown.expects: *transfer-timeout-expects
check.transfer.all-out-unknown.fix: *transfer-timeout-fix
check.transfer.all-out-refused.title: "không cộng trừ tiền cho lệnh chuyển ra toàn bộ bị từ chối dứt khoát"
check.transfer.all-out-refused.sends: *transfer-refused-sends
check.transfer.all-out-refused.expects: *transfer-refused-expects
check.transfer.all-out-refused.fix: *transfer-refused-fix
check.transfer.reverse-result.title: "hoàn tác lệnh chuyển tiền đúng một lần, dù phản hồi hay webhook báo về lệnh đảo trước"
check.transfer.reverse-result.sends: *transfer-all-out-result-sends
check.transfer.reverse-result.expects: *recovery-lock-errors-in-loop-expects
check.transfer.reverse-result.fix: "Phản hồi, truy vấn và hai webhook của một lệnh đảo đều báo về cùng một lần biến động tiền. Lock dòng của lệnh chuyển tiền, và chỉ hoàn tác nếu nó đã được ghi sổ và chưa bị hoàn tác."
check.transfer.reverse-pending.title: "chỉ hoàn tác lệnh chuyển tiền khi lệnh đảo của nó đã thành công"
check.transfer.reverse-pending.sends: *transfer-all-out-pending-sends
check.transfer.reverse-pending.expects: *recovery-lock-errors-in-loop-expects
check.transfer.reverse-pending.fix: "Lệnh đảo đang PROCESSING vẫn có thể thất bại. Chỉ hoàn tác lệnh chuyển tiền khi có SUCCESS, trong khi giữ lock dòng của nó."
check.transfer.reverse-unknown.title: "cộng trừ tiền đúng một lần cho lệnh đảo chưa rõ kết quả"
check.transfer.reverse-unknown.sends: *transfer-all-out-unknown-sends
check.transfer.reverse-unknown.expects: *transfer-timeout-expects
check.transfer.reverse-unknown.fix: *transfer-timeout-fix
check.transfer.reverse-refused.title: "không hoàn tác gì với lệnh đảo bị từ chối dứt khoát"
check.transfer.reverse-refused.sends: *transfer-refused-sends
check.transfer.reverse-refused.expects: *transfer-refused-expects
check.transfer.reverse-refused.fix: *transfer-refused-fix
check.transfer.wallet-result.title: "ghi sổ lệnh chuyển ví đúng một lần khi phản hồi của nó báo kết quả"
check.transfer.wallet-result.sends: "Theo từng chiều, các lệnh chuyển ví được phản hồi SUCCESS hoặc FAILED, ngay lập tức và sau khi một truy vấn đã báo cùng kết quả."
check.transfer.wallet-result.expects: *recovery-lock-errors-in-loop-expects
check.transfer.wallet-result.fix: "Trường trong phản hồi của lệnh chuyển ví là status, không phải orderStatus. Tất toán lệnh ở một chỗ duy nhất, dùng chung cho phản hồi, truy vấn và webhook: lock dòng của lệnh, và chỉ cộng trừ tiền nếu lệnh vẫn đang chờ."
check.transfer.wallet-pending.title: "tất toán lệnh chuyển ví được phản hồi PROCESSING bằng cách truy vấn nó"
check.transfer.wallet-pending.sends: "Theo từng chiều, các lệnh chuyển ví được phản hồi PROCESSING và kết thúc sau đó. Một số truy vấn bị giữ lại, hoặc nhận lỗi. Không có webhook nào đến."
check.transfer.wallet-pending.expects: "Trước khi có kết quả, nhiều nhất là tạm giữ tiền. Trong --deadline kể từ khi có kết quả, số dư đã thay đổi đúng bằng số tiền nền tảng đã chuyển."
check.transfer.wallet-pending.fix: "Lệnh chuyển ví không có webhook. Hãy poll wallet-transfer-status cho các lệnh lấy từ database đến khi từng lệnh là SUCCESS hoặc FAILED, và chỉ khi đó mới ghi sổ, trong khi giữ lock dòng của nó."
check.transfer.wallet-unknown.title: "tất toán lệnh chuyển ví chưa rõ kết quả bằng cách truy vấn nó"
check.transfer.wallet-unknown.sends: *transfer-all-out-unknown-sends
check.transfer.wallet-unknown.expects: *transfer-timeout-expects
check.transfer.wallet-unknown.fix: "Lệnh chuyển ví không có webhook. Khi không có phản hồi hoặc gặp lỗi, giữ lệnh ở trạng thái đang chờ với đúng mã lệnh đó, và poll wallet-transfer-status cho đến khi lệnh là SUCCESS hoặc FAILED."
check.transfer.wallet-refused.title: "không cộng trừ tiền cho lệnh chuyển ví bị từ chối dứt khoát"
check.transfer.wallet-refused.sends: *transfer-refused-sends
check.transfer.wallet-refused.expects: *transfer-refused-expects
check.transfer.wallet-refused.fix: *transfer-refused-fix
check.transfer.amounts.title: "gửi và ghi sổ đủ mọi chữ số của số tiền"
check.transfer.amounts.sends: "Từng loại lệnh với số tiền nhỏ nhất, một số tiền dùng hết mọi chữ số thập phân, một số tròn và một số rất lớn. Đối tác được phép từ chối bất kỳ lệnh nào trong đó."
check.transfer.amounts.expects: *recovery-lock-errors-in-loop-expects
check.transfer.amounts.fix: "Giữ số tiền ở dạng decimal suốt từ form đến lời gọi và ngược lại, và gửi nó dưới dạng chuỗi số thông thường. Số bạn tạm giữ và ghi sổ phải đúng là số bạn đã gửi."
check.transfer.several-at-once.title: "cộng đúng các lệnh chuyển tiền của một người dùng được khởi tạo cùng lúc"
check.transfer.several-at-once.sends: "Với từng người trong hai người dùng, sáu lệnh chuyển tiền khởi tạo cùng lúc, theo cả hai chiều và với cả hai kết quả."
check.transfer.several-at-once.expects: *recovery-lock-errors-in-loop-expects
check.transfer.several-at-once.fix: "Đọc số dư, gọi nền tảng rồi ghi ngược lại số dư sẽ làm mất cập nhật. Hãy dùng UPDATE ... SET balance = balance + ?, cho cả việc tạm giữ lẫn kết quả."
check.transfer.overdraft.title: "không gửi lệnh IN lớn hơn số tiền người dùng có"
check.transfer.overdraft.sends: "Một lệnh chuyển tiền IN lớn hơn số dư của người dùng, và tương tự với lệnh chuyển ví."
check.transfer.overdraft.expects: "Không có lời gọi nào đến."
check.transfer.overdraft.fix: "Tạm giữ tiền trước khi gọi, bằng một câu SQL duy nhất: UPDATE ... SET balance = balance - ? WHERE balance >= ?. Chỉ gọi nếu có dòng được thay đổi."
check.transfer.overdraft-at-once.title: "chỉ gửi một trong hai lệnh IN có tổng lớn hơn số tiền người dùng có"
check.transfer.overdraft-at-once.sends: "Hai lệnh chuyển tiền IN khởi tạo cùng lúc, mỗi lệnh lớn hơn nửa số dư của người dùng; làm với vài người dùng."
check.transfer.overdraft-at-once.expects: "Tối đa một lời gọi cho mỗi người dùng."
check.transfer.overdraft-at-once.fix: "Xem số dư rồi cập nhật là hai bước. Tạm giữ tiền trước khi gọi, bằng một câu SQL duy nhất: UPDATE ... SET balance = balance - ? WHERE balance >= ?. Chỉ gọi nếu có dòng được thay đổi."
check.transfer.kill-in-loop.title: "ghi sổ mỗi lệnh đúng một lần khi bị kill cứng trong lúc gọi hoặc poll lệnh đó"
check.transfer.kill-in-loop.sends: "Các lệnh có lời gọi đang dở, vừa được phản hồi, hoặc đang được truy vấn vào lúc --restart-cmd kill bên nhận. Sau đó là webhook của chúng."
check.transfer.kill-in-loop.expects: &transfer-kill-in-loop-expects "Khi các webhook đã được xác nhận, số dư đã thay đổi đúng bằng số tiền nền tảng đã chuyển."
check.transfer.kill-in-loop.fix: &transfer-kill-in-loop-fix "Commit lệnh và tiền tạm giữ của nó trước khi gọi, và ghi sổ kết quả cùng với tiền trong một transaction. Cho poller lấy việc từ database, để nó tìm lại được lệnh sau sự cố. Nếu job hoặc lock của bạn phải sau một lúc mới được nhả, hãy tăng --deadline lên quá khoảng đó."
check.transfer.outage-in-loop.title: "ghi sổ mỗi lệnh đúng một lần khi kết quả của nó đến trong lúc có sự cố lưu trữ"
check.transfer.outage-in-loop.sends: "Các lệnh có bước khởi tạo, phản hồi, phản hồi truy vấn hoặc webhook rơi vào lúc --outage-cmd đã ngắt hệ thống lưu trữ. Sau đó là webhook của chúng."
check.transfer.outage-in-loop.expects: *transfer-kill-in-loop-expects
check.transfer.outage-in-loop.fix: *transfer-kill-in-loop-fix
check.transfer.broken-user-in-loop.title: "ghi sổ mỗi lệnh đúng một lần khi việc ghi kết quả của nó bị lỗi"
check.transfer.broken-user-in-loop.sends: "Các lệnh có bước khởi tạo, phản hồi, phản hồi truy vấn hoặc webhook rơi vào giữa break-user và mend-user. Sau đó là webhook của chúng."
check.transfer.broken-user-in-loop.expects: *transfer-kill-in-loop-expects
check.transfer.broken-user-in-loop.fix: *transfer-kill-in-loop-fix
check.transfer.slow-answers.title: "giữ nguyên những gì đã ghi sổ trong lúc chờ nền tảng trả lời"
check.transfer.slow-answers.sends: "Các lệnh có phản hồi hoặc kết quả truy vấn bị giữ lại trong lúc một lệnh khác của người dùng được xử lý xong. Một webhook và các lần gửi lại, trong lúc mọi truy vấn về lệnh đó bị giữ lại."
check.transfer.slow-answers.expects: *recovery-lock-errors-in-loop-expects
check.transfer.slow-answers.fix: "Dữ liệu đọc trước lời gọi đã cũ khi phản hồi đến. Sau lời gọi, hãy khóa rồi đọc lại lệnh và số dư, hoặc cộng vào số dư bằng SQL. Đừng bao giờ lưu một dòng đã nạp trước lời gọi."
check.transfer.writers-at-once.title: "không mất cập nhật khi việc tạo lệnh, phản hồi, kết quả truy vấn và webhook cùng đến một người dùng"
check.transfer.writers-at-once.sends: "Với mỗi người trong bốn người dùng, trong vài mili giây: một lần tạo lệnh, phản hồi cho một lệnh khác, kết quả của một truy vấn, webhook của các lệnh khác nữa, và một cảnh báo thanh lý."
check.transfer.writers-at-once.expects: *recovery-lock-errors-in-loop-expects
check.transfer.writers-at-once.fix: "Mọi đoạn mã ghi số dư phải dùng cùng một khóa: phần tạo lệnh, phần xử lý phản hồi, poller và webhook. Hãy khóa dòng của người dùng, hoặc dùng UPDATE ... SET balance = balance + ? ở từng nơi."
check.transfer.webhook-during-call.title: "trả lời webhook của một người dùng khi lời gọi của chính nó cho người dùng đó còn mở"
check.transfer.webhook-during-call.sends: "Một lệnh chuyển tiền có phản hồi bị giữ lại. Trong lúc đó, một kết quả cho người dùng khác và một kết quả cho cùng người dùng."
check.transfer.webhook-during-call.expects: "Nếu sự kiện của người dùng khác được trả lời, sự kiện của cùng người dùng cũng được trả lời trong --timeout."
check.transfer.webhook-during-call.fix: "Hãy commit lệnh và tiền tạm giữ, rồi mới gọi nền tảng. Đừng giữ transaction hay khóa nào trong lúc gọi: nền tảng chậm sẽ chặn mọi sự kiện của người dùng đó."
check.transfer.long-wait.title: "xử lý xong một lệnh dù phải chờ kết quả rất lâu"
check.transfer.long-wait.sends: "Với --linger: các lệnh chuyển tiền và lệnh chuyển ví ở trạng thái PROCESSING trong suốt thời gian đó, hoặc mọi truy vấn đều nhận HTTP 500. Sau đó là kết quả của chúng."
check.transfer.long-wait.expects: "Số dư thay đổi đúng bằng số tiền nền tảng đã chuyển. Poller có thời gian gấp đôi thời gian đã chờ."
check.transfer.long-wait.fix: "Thời gian trôi qua và lỗi không phải là kết quả. Hãy giữ lệnh và tiền tạm giữ, và tiếp tục hỏi không giới hạn số lần cho đến khi nền tảng báo SUCCESS hoặc FAILED."
