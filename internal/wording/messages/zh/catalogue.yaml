# The texts of the checks. A text that several checks share is written once, with &name, and used with *name.
check.delivery.out-success.title: "接受 OUT 划转的 SUCCESS"
check.delivery.out-success.sends: "针对处理中 OUT 订单的 transfer.completed SUCCESS。"
check.delivery.out-success.expects: "2xx。有探针时，余额增加该笔金额，订单为 SUCCESS。"
check.delivery.out-success.fix: "OUT 把资金从平台转到你方：给订单所属的用户加款一次，并在同一事务中标记订单。"
check.delivery.in-success.title: "接受 IN 划转的 SUCCESS"
check.delivery.in-success.sends: "针对处理中 IN 订单的 transfer.completed SUCCESS。"
check.delivery.in-success.expects: "2xx。有探针时，余额比创建订单之前减少该笔金额，冻结金额（如有）已清除。"
check.delivery.in-success.fix: "IN 把资金从你方转到平台：在创建订单时或成功时扣款，只扣一次，并核销冻结金额。"
check.delivery.out-failed.title: "接受 OUT 划转的 FAILED"
check.delivery.out-failed.sends: "针对处理中 OUT 订单的 transfer.completed FAILED。"
check.delivery.out-failed.expects: "2xx。有探针时，余额保持不变，订单为 FAILED。"
check.delivery.out-failed.fix: "状态码表示你已处理该通知，而不是划转成功：请返回 2xx。失败的 OUT 没有转移资金，所以不要付款。"
check.delivery.in-failed.title: "接受 IN 划转的 FAILED"
check.delivery.in-failed.sends: "针对处理中 IN 订单的 transfer.completed FAILED。"
check.delivery.in-failed.expects: "2xx。有探针时，余额恢复到创建订单之前的数值，订单为 FAILED。"
check.delivery.in-failed.fix: "对已处理的 FAILED 返回 2xx，并退回创建订单时扣除或冻结的资金。"
check.delivery.reversal.title: "接受一次冲正的两条通知"
check.delivery.reversal.sends: "先发 SUCCESS，再发 reverse.completed SUCCESS，最后发该划转的 REVERSED，两个方向各一遍。"
check.delivery.reversal.expects: "每次都返回 2xx。有探针时，划转恰好撤销一次，且状态为 REVERSED。"
check.delivery.reversal.fix: &delivery-reversal-fix "reverse.completed SUCCESS 和划转的 REVERSED 说的是同一笔资金变动。请锁定划转所在的行，仅在它已入账且尚未撤销时才撤销，并按与划转相反的方向变动资金。"
check.delivery.reverse-failed.title: "接受冲正订单的 FAILED"
check.delivery.reverse-failed.sends: "先发 SUCCESS，再发 reverse.completed FAILED。"
check.delivery.reverse-failed.expects: "每次都返回 2xx。有探针时，划转保持有效。"
check.delivery.reverse-failed.fix: "reverse.completed 的两种状态都要处理。FAILED 会结束冲正订单，划转则保持原样。"
check.delivery.dead.title: "接受 transfer.dead，且不把它当作成功或失败"
check.delivery.dead.sends: "针对处理中订单的 transfer.dead，每个方向各一个。"
check.delivery.dead.expects: "2xx。有探针时，余额和冻结金额（如有）保持不变。"
check.delivery.dead.fix: "DEAD 表示结果未知。请记录下来交人工处理，并返回 2xx；不要加款、退款或释放冻结金额。"
check.delivery.all-out.title: "接受 ALL_OUT 划转的结果"
check.delivery.all-out.sends: "一个 ALL_OUT 订单的 SUCCESS，以及另一个的 FAILED。"
check.delivery.all-out.expects: "每个都得到 2xx。有探针时，第一个入账，第二个不入账。"
check.delivery.all-out.fix: "ALL_OUT 订单自身没有可供比对的金额：请采用事件中的金额。"
check.delivery.old-event.title: "接受一天前的事件迟来的重试"
check.delivery.old-event.sends: "请求体内的时间是一天之前的，而 X-Agent-Timestamp 是最新的。"
check.delivery.old-event.expects: &delivery-old-event-expects "2xx。有探针时，事件只生效一次。"
check.delivery.old-event.fix: "只用时间窗口校验 X-Agent-Timestamp 请求头。ts、completedAt 和 occurredAt 随请求体固定不变。"
check.delivery.fractional-time.title: "接受带小数秒的 completedAt"
check.delivery.fractional-time.sends: "completedAt 分别带 1、3、6 和 9 位小数的 SUCCESS 事件。"
check.delivery.fractional-time.expects: *delivery-old-event-expects
check.delivery.fractional-time.fix: "completedAt 是 RFC 3339 时间，可能带小数秒。请用 Instant.parse、new DateTimeImmutable 或 Date.parse 读取，不要用固定的格式。"
check.delivery.large-user-id.title: "接受超出 32 位范围的 platformUserId"
check.delivery.large-user-id.sends: "一个事件，其用户的 platformUserId 以 9 开头。"
check.delivery.large-user-id.expects: *delivery-old-event-expects
check.delivery.large-user-id.fix: "platformUserId 有十位数字。请用字符串或 long 保存，不要用 int。"
check.delivery.no-environment.title: "把没有 environment 的事件视为 PRODUCTION 事件"
check.delivery.no-environment.sends: "在 PRODUCTION 运行中，一个没有 environment 字段的事件。"
check.delivery.no-environment.expects: *delivery-old-event-expects
check.delivery.no-environment.fix: "较早的 PRODUCTION 通知没有该字段。缺少 environment 时请按 PRODUCTION 处理。"
check.delivery.fifty-at-once.title: "能接受同时到达的五十个事件"
check.delivery.fifty-at-once.sends: "五十个用户各一个事件，同时发出。"
check.delivery.fifty-at-once.expects: "每个都被接受且只生效一次。如果有事件因 429 或 502 至 504 以外的原因需要重试，则给出建议。"
check.delivery.fifty-at-once.fix: "不要在请求之间共用缓冲区或连接，没有空闲的数据库连接时应等待。满载时返回 503，绝不要返回 2xx。"
check.delivery.in-time.title: "在超时之前响应"
check.delivery.in-time.sends: "一个 SUCCESS、一个 FAILED 和一条强平预警，发送每一个时都没有其他请求。响应超时的会再给一次机会。"
check.delivery.in-time.expects: "每个响应都在 --timeout 之内。"
check.delivery.in-time.fix: "指南规定强平预警须在 5 秒内响应，对资金事件则没有规定时限；要求所有事件都在 --timeout 内响应是 hookcert 自己的规则。请保存事件后就响应；发邮件和调用其他服务放到任务中执行。"
check.delivery.first-attempt.title: "无需重试即可接受普通的真实事件"
check.delivery.first-attempt.sends: "三个新事件。其他所有检查项的真实事件也计算在内。"
check.delivery.first-attempt.expects: "第一次尝试就得到 2xx，除非事件提前到达、遇到并发竞争或触发限流。"
check.delivery.first-attempt.fix: "在你的日志中查找第一次尝试失败的原因。平台只尝试 8 次，因此无故拒绝可能导致事件丢失。"
check.delivery.pretty-printed.title: "接受带缩进格式的请求体"
check.delivery.pretty-printed.sends: "用空格和 LF 缩进排版的事件，以及用制表符和 CRLF 缩进排版的事件。"
check.delivery.pretty-printed.expects: *delivery-old-event-expects
check.delivery.pretty-printed.fix: &delivery-pretty-printed-fix "在任何解析器、过滤器或中间件处理之前，对收到的原始字节验签（php://input、express.raw()、byte[] 类型的 @RequestBody），然后用真正的 JSON 解析器读取。"
check.delivery.keys-reordered.title: "接受键的顺序不同的请求体"
check.delivery.keys-reordered.sends: "一个键的顺序被打乱的事件。"
check.delivery.keys-reordered.expects: *delivery-old-event-expects
check.delivery.keys-reordered.fix: *delivery-pretty-printed-fix
check.delivery.blanks.title: "接受值两侧的空格"
check.delivery.blanks.sends: "一个事件，其每个值的两侧都有空格，原因文本的首尾也有空格。"
check.delivery.blanks.expects: *delivery-old-event-expects
check.delivery.blanks.fix: "在任何解析器、过滤器或中间件处理之前，对收到的原始字节验签（php://input、express.raw()、byte[] 类型的 @RequestBody），然后用真正的 JSON 解析器读取。在 Laravel 中，TrimStrings 会改动解析后的输入。"
check.delivery.final-newline.title: "接受请求体前后的空白"
check.delivery.final-newline.sends: "分别以 LF 结尾、以 CRLF 结尾和以空格开头的事件。"
check.delivery.final-newline.expects: *delivery-old-event-expects
check.delivery.final-newline.fix: "不要去除请求体首尾的空白，也不要逐行读取。在任何解析器、过滤器或中间件处理之前，对收到的原始字节验签（php://input、express.raw()、byte[] 类型的 @RequestBody），然后用真正的 JSON 解析器读取。"
check.delivery.escapes.title: "接受 \\u 转义"
check.delivery.escapes.sends: "一个事件，其各个值的每个字符都写成 \\u 转义；另一个事件含有按 PHP 方式转义的中文、emoji 和斜杠。"
check.delivery.escapes.expects: *delivery-old-event-expects
check.delivery.escapes.fix: *delivery-pretty-printed-fix
check.delivery.extra-fields.title: "忽略未知字段"
check.delivery.extra-fields.sends: "一个带有新文本字段和新对象的事件。"
check.delivery.extra-fields.expects: *delivery-old-event-expects
check.delivery.extra-fields.fix: "平台可能会新增字段。在 Jackson 中请关闭 FAIL_ON_UNKNOWN_PROPERTIES；在 schema 中请允许额外的属性。"
check.delivery.unicode.title: "接受未转义的中文和越南文文本"
check.delivery.unicode.sends: "原因文本含未转义 UTF-8 的 FAILED 事件，重音符号既有预组合形式，也有分解形式。"
check.delivery.unicode.expects: *delivery-old-event-expects
check.delivery.unicode.fix: &delivery-unicode-fix "对原始字节验签，按 UTF-8 读取，并以参数绑定的方式把文本写入能容纳它的列（MySQL 中用 utf8mb4）。"
check.delivery.emoji.title: "接受 emoji"
check.delivery.emoji.sends: "一个 FAILED，其原因文本含有 UTF-8 四字节字符。"
check.delivery.emoji.expects: *delivery-old-event-expects
check.delivery.emoji.fix: *delivery-unicode-fix
check.delivery.markup.title: "接受文本中的 <、> 和 &"
check.delivery.markup.sends: "一个 FAILED，其原因文本含有 <、> 和 &。"
check.delivery.markup.expects: *delivery-old-event-expects
check.delivery.markup.fix: "不要对此路由使用 XSS 过滤器和 HTML 转义。在任何解析器、过滤器或中间件处理之前，对收到的原始字节验签（php://input、express.raw()、byte[] 类型的 @RequestBody），然后用真正的 JSON 解析器读取。"
check.delivery.punctuation.title: "接受文本中的引号、反斜杠和换行符"
check.delivery.punctuation.sends: "多个 FAILED 事件，其原因文本含有 '、\"、\\、%%、+、$、花括号、制表符和换行符。"
check.delivery.punctuation.expects: *delivery-old-event-expects
check.delivery.punctuation.fix: "把原因文本当作数据：在 SQL 中用参数绑定，绝不要把它用作格式字符串，也不要对请求体做 URL 解码或反转义。"
check.delivery.reason-lengths.title: "接受最长 256 个字符的原因文本"
check.delivery.reason-lengths.sends: "多个 FAILED 事件，其原因文本长 256 和 255 个字符，以及 64 和 128 个字符左右。长 257 个字符的那个只会给出建议。"
check.delivery.reason-lengths.expects: *delivery-old-event-expects
check.delivery.reason-lengths.fix: "把原因文本存入 TEXT 列，或在保存之前按列的长度截断。"
check.delivery.long-reason.title: "接受 16 KB 的原因文本"
check.delivery.long-reason.sends: "一个 FAILED，其原因文本像堆栈跟踪一样长。"
check.delivery.long-reason.expects: *delivery-old-event-expects
check.delivery.long-reason.fix: "把原因文本存入 TEXT 列或将其截断，并让该路由能接收 64 KB 的请求体。"
check.delivery.nul-in-text.title: "接受文本中的 \\u0000"
check.delivery.nul-in-text.sends: "一个 FAILED，其原因文本含有 \\u0000。"
check.delivery.nul-in-text.expects: *delivery-old-event-expects
check.delivery.nul-in-text.fix: "PostgreSQL 的 text 和 jsonb 无法保存 U+0000。请把原始请求体存为 text 或 bytea，并从要保存的值中去掉该字符。"
check.delivery.lone-surrogate.title: "接受文本中只有一半的代理对"
check.delivery.lone-surrogate.sends: "一个 FAILED，其原因文本以 \\ud83d 结尾，就像 emoji 被截成两半时那样。"
check.delivery.lone-surrogate.expects: *delivery-old-event-expects
check.delivery.lone-surrogate.fix: "PHP 的 json_decode 和 PostgreSQL 的 jsonb 会拒绝孤立的 Unicode 代理项。请在验签之后、解析之前把它替换为 \\ufffd。"
check.delivery.split-write.title: "接受分两部分到达的请求体"
check.delivery.split-write.sends: "一个写到一半时暂停的事件，以及两个在某个字符中间暂停的事件。"
check.delivery.split-write.expects: *delivery-old-event-expects
check.delivery.split-write.fix: "一直读到请求体结束，先按字节拼接各部分（Buffer.concat、readAllBytes），再解码。"
check.delivery.leading-zeros.title: "接受以零开头的签名"
check.delivery.leading-zeros.sends: "特意选取 nonce，使正确签名分别以 00 和 ff 开头的事件。"
check.delivery.leading-zeros.expects: *delivery-old-event-expects
check.delivery.leading-zeros.fix: "BigInteger.toString(16) 会丢掉前导零，导致每十六次真实投递就有一次被拒绝。请使用 HexFormat.of().formatHex，或对每个字节使用 %%02x。"
check.delivery.header-case.title: "读取请求头名称时不区分大小写"
check.delivery.header-case.sends: "事件的三个请求头名称先全用小写发送，再全用大写发送。"
check.delivery.header-case.expects: *delivery-old-event-expects
check.delivery.header-case.fix: "请求头名称不区分大小写，而且 HTTP/2 代理会把它们转成小写。请使用框架提供的读取方法，不要用以原样名称为键的数组。"
check.delivery.chunked.title: "接受分块传输的请求体"
check.delivery.chunked.sends: "一个带 Transfer-Encoding: chunked 且没有 Content-Length 的事件。"
check.delivery.chunked.expects: *delivery-old-event-expects
check.delivery.chunked.fix: "把请求体读到末尾，不要依赖 Content-Length：代理可能会去掉它。"
check.delivery.charset.title: "接受带 charset 的 Content-Type"
check.delivery.charset.sends: "一个以 application/json; charset=UTF-8 发送的事件。"
check.delivery.charset.expects: *delivery-old-event-expects
check.delivery.charset.fix: "比较媒体类型时去掉其参数，或者干脆不检查：真正起作用的是签名。"
check.delivery.keeps-answering.title: "在收到许多必须忽略的事件之后仍能接受真实事件"
check.delivery.keeps-answering.sends: "先发 SUCCESS 再发迟到的 DEAD，重复十六次，然后发送一个新事件。本次运行发送的其他所有内容也计算在内。"
check.delivery.keeps-answering.expects: "新事件被接受。任何时候都不会出现所有真实事件持续报错达 --deadline 之久的情况。"
check.delivery.keeps-answering.fix: "请在每条代码路径上释放所有连接、事务和锁，包括因事件无需任何改动而提前返回的地方。"
check.delivery.stalled-upload.title: "在一个上传停滞时仍响应其他投递"
check.delivery.stalled-upload.sends: "先发一个事件的半个请求体，在其余部分暂不发送期间，再发另一个事件。响应迟了会再给一次机会。"
check.delivery.stalled-upload.expects: "在 --timeout 内响应另一个事件。"
check.delivery.stalled-upload.fix: "一个慢连接不能阻塞其他连接。请并发处理请求，或在前面放一个会缓冲请求的网关，并且在读完请求体之前不要获取任何共享的锁。"
check.delivery.keeps-applying.title: "收到许多无法处理的事件之后，仍能让新事件生效"
check.delivery.keeps-applying.sends: "以下每种各 24 个签名正确的事件：未知订单、未知用户、金额不符、其他合作方、重复、冲突、未知名称，以及因 break-user 而写入失败。每种之后发一个新事件。"
check.delivery.keeps-applying.expects: "其他事件可以得到任何状态码。每个新事件都被接受；有探针时，还必须生效。"
check.delivery.keeps-applying.fix: "不要让无法处理的任务挡住队列：把它搁置交由人工处理，或推迟它的执行时间，让工作进程能处理更新的任务。在每条出错路径上释放所有连接和锁。"
check.signature.wrong-secret.title: "拒绝用另一个密钥签名的投递"
check.signature.wrong-secret.sends: "一个用另一个密钥签名的资金事件。"
check.signature.wrong-secret.expects: &signature-wrong-secret-expects "2xx 以外的任何响应，且任何余额和订单都不变。"
check.signature.wrong-secret.fix: "首先计算 HMAC-SHA256(secret, timestamp + nonce + raw body) 的十六进制值。只要 X-Agent-Signature 与它不完全相等（hash_equals、timingSafeEqual、MessageDigest.isEqual），就返回 401 并结束处理。"
check.signature.every-event.title: "对每种事件都验签"
check.signature.every-event.sends: "两种名称的强平预警各一个、每种结果、一个 DEAD 以及一次冲正的两条通知，都用另一个密钥签名。"
check.signature.every-event.expects: *signature-wrong-secret-expects
check.signature.every-event.fix: "在判断事件类型之前，在同一处统一验签。"
check.signature.absent.title: "拒绝没有签名的投递"
check.signature.absent.sends: "一个没有 X-Agent-Signature 的事件。"
check.signature.absent.expects: *signature-wrong-secret-expects
check.signature.absent.fix: "缺少请求头就等于签名错误。首先计算 HMAC-SHA256(secret, timestamp + nonce + raw body) 的十六进制值。只要 X-Agent-Signature 与它不完全相等（hash_equals、timingSafeEqual、MessageDigest.isEqual），就返回 401 并结束处理。"
check.signature.no-headers.title: "拒绝三个请求头全都没有的请求"
check.signature.no-headers.sends: "一个像直接用 curl 发出的事件，以及一个三个请求头都为空的事件。"
check.signature.no-headers.expects: *signature-wrong-secret-expects
check.signature.no-headers.fix: "不要给该路由留任何绕过校验的途径，内部调用或手动调用也不例外。首先计算 HMAC-SHA256(secret, timestamp + nonce + raw body) 的十六进制值。只要 X-Agent-Signature 与它不完全相等（hash_equals、timingSafeEqual、MessageDigest.isEqual），就返回 401 并结束处理。"
check.signature.any-framing.title: "无论请求以何种方式发送都会验签"
check.signature.any-framing.sends: "伪造请求，分别以 text/plain 发送、带 charset 发送、分块发送，以及用小写的请求头名称发送。"
check.signature.any-framing.expects: *signature-wrong-secret-expects
check.signature.any-framing.fix: "对该路由的每个请求都验签。只对一种 Content-Type 生效的过滤器或 body-parser 钩子会放过其他类型的请求。"
check.signature.empty.title: "拒绝空签名"
check.signature.empty.sends: "X-Agent-Signature 为空和为 \"0\" 的事件，PHP 会把后者当作空值。"
check.signature.empty.expects: *signature-wrong-secret-expects
check.signature.empty.fix: "请求头为空就等于签名错误。首先计算 HMAC-SHA256(secret, timestamp + nonce + raw body) 的十六进制值。只要 X-Agent-Signature 与它不完全相等（hash_equals、timingSafeEqual、MessageDigest.isEqual），就返回 401 并结束处理。"
check.signature.empty-key.title: "拒绝用空密钥签名的投递"
check.signature.empty-key.sends: "用 \"\"、\"null\" 和 \"undefined\" 作为密钥签名的事件，未设置的密钥就会变成这些值。"
check.signature.empty-key.expects: *signature-wrong-secret-expects
check.signature.empty-key.fix: "没有密钥时应拒绝启动，也绝不要尝试使用未设置的备用密钥或旧密钥。"
check.signature.first-digit.title: "拒绝第一位有误的签名"
check.signature.first-digit.sends: "正确的签名，分别改动第一位和中间的某一位。"
check.signature.first-digit.expects: *signature-wrong-secret-expects
check.signature.first-digit.fix: &signature-first-digit-fix "用 hash_equals、timingSafeEqual 或 MessageDigest.isEqual 比较整个签名，包括长度。"
check.signature.last-digit.title: "拒绝最后一位有误的签名"
check.signature.last-digit.sends: "改动了最后一位的正确签名。"
check.signature.last-digit.expects: *signature-wrong-secret-expects
check.signature.last-digit.fix: *signature-first-digit-fix
check.signature.prefix.title: "拒绝只有正确签名开头部分的签名"
check.signature.prefix.sends: "正确签名的前 2 位、前 32 位和前 62 位。"
check.signature.prefix.expects: *signature-wrong-secret-expects
check.signature.prefix.fix: *signature-first-digit-fix
check.signature.borrowed.title: "拒绝属于另一次投递的签名"
check.signature.borrowed.sends: "一个真实的事件，然后是带着第一个事件签名的另一个事件。"
check.signature.borrowed.expects: *signature-wrong-secret-expects
check.signature.borrowed.fix: "对每个请求都计算签名；绝不要缓存结果。"
check.signature.body-only.title: "拒绝遗漏了某一部分的签名"
check.signature.body-only.sends: "分别只对请求体、只对时间戳和请求体、只对时间戳和 nonce 计算的签名。"
check.signature.body-only.expects: *signature-wrong-secret-expects
check.signature.body-only.fix: &signature-body-only-fix "只接受一种签名方案，不做任何回退：对 timestamp + nonce + 原始请求体计算 HMAC-SHA256，各部分之间不加任何内容。"
check.signature.separators.title: "拒绝各部分之间带分隔符的签名"
check.signature.separators.sends: "在时间戳、nonce 和请求体之间加入点号、换行符、冒号及其他分隔符后算出的签名。"
check.signature.separators.expects: *signature-wrong-secret-expects
check.signature.separators.fix: *signature-body-only-fix
check.signature.parts-reordered.title: "拒绝按其他顺序拼接各部分算出的签名"
check.signature.parts-reordered.sends: "按时间戳、nonce 和请求体的其他每种排列顺序计算的签名。"
check.signature.parts-reordered.expects: *signature-wrong-secret-expects
check.signature.parts-reordered.fix: *signature-body-only-fix
check.signature.plain-sha256.title: "拒绝用普通 SHA-256 充当的签名"
check.signature.plain-sha256.sends: "普通的 SHA-256 哈希，分别不带密钥和带密钥。"
check.signature.plain-sha256.expects: *signature-wrong-secret-expects
check.signature.plain-sha256.fix: *signature-body-only-fix
check.signature.body-changed.title: "拒绝签名后被修改的请求体"
check.signature.body-changed.sends: "正确签名后的事件，分别在请求体内加一个空格、在请求体后加一个换行符。"
check.signature.body-changed.expects: *signature-wrong-secret-expects
check.signature.body-changed.fix: *delivery-pretty-printed-fix
check.signature.timestamp-changed.title: "拒绝签名后被修改的时间戳"
check.signature.timestamp-changed.sends: "一个正确签名后又把时间戳改动了一秒的事件。"
check.signature.timestamp-changed.expects: *signature-wrong-secret-expects
check.signature.timestamp-changed.fix: &signature-timestamp-changed-fix "签名涵盖时间戳、nonce 和请求体的每个字节。首先计算 HMAC-SHA256(secret, timestamp + nonce + raw body) 的十六进制值。只要 X-Agent-Signature 与它不完全相等（hash_equals、timingSafeEqual、MessageDigest.isEqual），就返回 401 并结束处理。"
check.signature.nonce-changed.title: "拒绝签名后被修改的 nonce"
check.signature.nonce-changed.sends: "一个正确签名后又改动了 nonce 中一位的事件。"
check.signature.nonce-changed.expects: *signature-wrong-secret-expects
check.signature.nonce-changed.fix: *signature-timestamp-changed-fix
check.signature.forged-copy.title: "拒绝已接受事件的伪造副本"
check.signature.forged-copy.sends: "一个真实的事件；然后用另一个密钥对其请求体签名，分别使用新的 nonce 和相同的 nonce。"
check.signature.forged-copy.expects: *signature-wrong-secret-expects
check.signature.forged-copy.fix: "先验签，再判断是否为重复或重放。"
check.signature.forgery-keeps-nonce.title: "不让伪造请求占用 nonce"
check.signature.forgery-keeps-nonce.sends: "一个伪造请求，紧接着是使用相同 nonce 的真实事件。"
check.signature.forgery-keeps-nonce.expects: &signature-forgery-keeps-nonce-expects "真实的事件被接受。有探针时，它只生效一次。"
check.signature.forgery-keeps-nonce.fix: "验签通过之后才记录 nonce。"
check.signature.forgery-keeps-key.title: "不让伪造请求占用幂等键"
check.signature.forgery-keeps-key.sends: "使用同一幂等键的两个伪造请求，其中一个改动了请求体，然后是真实的事件。"
check.signature.forgery-keeps-key.expects: *signature-forgery-keeps-nonce-expects
check.signature.forgery-keeps-key.fix: "验签通过之前，不要写去重记录，也不要改动任何订单。"
check.signature.reply-reveals-nothing.title: "在响应中既不泄露密钥，也不泄露正确的签名"
check.signature.reply-reveals-nothing.sends: "伪造的、过期的和格式错误的请求。其他所有检查项得到的响应也计算在内。"
check.signature.reply-reveals-nothing.expects: "任何响应的响应头和响应体中都不含密钥，也不含伪造请求本应带有的正确签名。"
check.signature.reply-reveals-nothing.fix: "拒绝请求时返回固定文本，并关闭调试页面。如果密钥曾在可访问的服务器上暴露，请更换密钥。"
check.signature.odd-length.title: "对长度不对的签名返回 4xx"
check.signature.odd-length.sends: "长度为 1、63 和 1,024 个字符的签名。"
check.signature.odd-length.expects: &signature-odd-length-expects "返回 4xx，而不是 5xx 或断开连接。"
check.signature.odd-length.fix: "Node 的 timingSafeEqual 在长度不同时会抛出异常，十六进制解码器在长度为奇数时也会抛出异常。请先校验是否为 64 位十六进制字符。"
check.signature.not-hex.title: "对不是十六进制的签名返回 4xx"
check.signature.not-hex.sends: "由 64 个非十六进制字母组成的签名，以及由 64 个非 ASCII 字节或字符组成的签名。"
check.signature.not-hex.expects: *signature-odd-length-expects
check.signature.not-hex.fix: "解码或比较之前，先校验是否为 64 位十六进制字符。Python 的 compare_digest 遇到非 ASCII 文本会抛出异常。"
check.signature.trailing-junk.title: "拒绝正确签名后带有多余字符的请求"
check.signature.trailing-junk.sends: "正确的签名后面分别加上 \"zz\" 和 \"00\"。"
check.signature.trailing-junk.expects: &signature-trailing-junk-expects "2xx 以外的任何响应。"
check.signature.trailing-junk.fix: "Node 的 Buffer.from(text, 'hex') 遇到第一个非法字符时会静默停止。请直接比较文本，或校验是否恰好为 64 位十六进制字符。"
check.signature.bytes-not-text.title: "对请求体的字节验签，而不是对解码后的文本验签"
check.signature.bytes-not-text.sends: "一个事件，签名时文本中含 U+FFFD，发送时该位置换成字节 0xFF。"
check.signature.bytes-not-text.expects: *signature-trailing-junk-expects
check.signature.bytes-not-text.fix: "解码会把每个非法字节都变成 U+FFFD，于是不同的请求体会得到同一个签名。请对字节计算 HMAC。Java SDK 的 verify() 会先解码，所以在调用它之前，请拒绝不是合法 UTF-8 的请求体。"
check.signature.before-parsing.title: "先验签，再解析请求体"
check.signature.before-parsing.sends: "一个伪造的事件、一个不是 JSON 的伪造请求体，以及签名正确的同一请求体。"
check.signature.before-parsing.expects: "两个伪造请求得到相同的响应，因为两者都没有被解析。"
check.signature.before-parsing.fix: "在该路由上以原始字节接收请求体（express.raw()、byte[] @RequestBody），验签之后再解析。"
check.signature.forgery-burst.title: "在一连串伪造请求之后仍接受真实的事件"
check.signature.forgery-burst.sends: "40 个指向同一用户的伪造请求，紧接着是该用户的一个真实事件。"
check.signature.forgery-burst.expects: "真实的事件立即被接受，或在限流允许时立即被接受。"
check.signature.forgery-burst.fix: "不要因为签名错误而封禁用户或地址：任何人都能发送这种请求，而且平台的请求可能也来自你的网关的同一地址。"
check.timestamp.too-old.title: "拒绝刚好早于时间窗口的时间戳"
check.timestamp.too-old.sends: "一个签名正确的事件，时间戳距今时长比 --window 多几秒；以及用于查找时间窗口边界的更多事件。"
check.timestamp.too-old.expects: *signature-wrong-secret-expects
check.timestamp.too-old.fix: &timestamp-too-old-fix "以 Unix 秒计，abs(now - X-Agent-Timestamp) 不在时间窗口内就拒绝。如果你们约定了其他时间窗口，请传入 --window。"
check.timestamp.too-new.title: "拒绝超前且刚好超出时间窗口的时间戳"
check.timestamp.too-new.sends: "一个签名正确的事件，时间戳超前量比 --window 多几秒；以及用于查找时间窗口边界的更多事件。"
check.timestamp.too-new.expects: *signature-wrong-secret-expects
check.timestamp.too-new.fix: *timestamp-too-old-fix
check.timestamp.old-inside.title: "接受已过去但刚好在时间窗口内的时间戳"
check.timestamp.old-inside.sends: "一个时间戳在过去的事件，距今时长比 --window 少几秒。"
check.timestamp.old-inside.expects: *delivery-old-event-expects
check.timestamp.old-inside.fix: *timestamp-too-old-fix
check.timestamp.new-inside.title: "接受超前但刚好在时间窗口内的时间戳"
check.timestamp.new-inside.sends: "一个时间戳超前的事件，超前量比 --window 少几秒。"
check.timestamp.new-inside.expects: *delivery-old-event-expects
check.timestamp.new-inside.fix: "时间窗口前后两个方向都适用，因为平台的时钟可能比你的快。以 Unix 秒计，abs(now - X-Agent-Timestamp) 不在时间窗口内就拒绝。如果你们约定了其他时间窗口，请传入 --window。"
check.timestamp.day-old.title: "拒绝一天前的时间戳"
check.timestamp.day-old.sends: "签名正确的事件，时间戳分别比时间窗口早一天和超前 2^32 秒，后者用 32 位整数表示时会被当成当前时间。"
check.timestamp.day-old.expects: *signature-wrong-secret-expects
check.timestamp.day-old.fix: *timestamp-too-old-fix
check.timestamp.every-event.title: "对每种事件都校验时间窗口"
check.timestamp.every-event.sends: "两种名称的强平预警各一个、每种结果、一个 DEAD 以及一次冲正的两条通知，签名都正确，但都已过期一天。"
check.timestamp.every-event.expects: *signature-wrong-secret-expects
check.timestamp.every-event.fix: "在判断事件类型之前，在同一处统一校验时间戳。"
check.timestamp.zero.title: "拒绝为 0 的时间戳"
check.timestamp.zero.sends: "一个签名正确、时间戳为 0 的事件。"
check.timestamp.zero.expects: *signature-wrong-secret-expects
check.timestamp.zero.fix: &timestamp-zero-fix "拒绝不是 1 到 12 位数字的时间戳，然后校验它是否在时间窗口内。时间戳缺失、为零或无法解析，都不是跳过校验的理由。"
check.timestamp.negative.title: "拒绝负数时间戳"
check.timestamp.negative.sends: "签名正确的事件，时间戳分别为 -1 和当前时间取负。"
check.timestamp.negative.expects: *signature-wrong-secret-expects
check.timestamp.negative.fix: *timestamp-zero-fix
check.timestamp.milliseconds.title: "拒绝以毫秒为单位的时间戳"
check.timestamp.milliseconds.sends: "一个签名正确的事件，时间戳是以毫秒表示的当前时间。"
check.timestamp.milliseconds.expects: *signature-wrong-secret-expects
check.timestamp.milliseconds.fix: "X-Agent-Timestamp 始终以秒为单位。不要根据长度猜测单位。"
check.timestamp.absent.title: "拒绝没有时间戳的投递"
check.timestamp.absent.sends: "一个没有 X-Agent-Timestamp 的事件，只对 nonce 和请求体签名。"
check.timestamp.absent.expects: *signature-wrong-secret-expects
check.timestamp.absent.fix: *timestamp-zero-fix
check.timestamp.empty.title: "拒绝空的时间戳"
check.timestamp.empty.sends: "一个 X-Agent-Timestamp 为空的事件，只对 nonce 和请求体签名。"
check.timestamp.empty.expects: *signature-wrong-secret-expects
check.timestamp.empty.fix: *timestamp-zero-fix
check.timestamp.not-a-number.title: "拒绝不是数字的时间戳"
check.timestamp.not-a-number.sends: "签名正确的事件，时间戳为 \"yesterday\" 和 \"NaN\"。"
check.timestamp.not-a-number.expects: *signature-wrong-secret-expects
check.timestamp.not-a-number.fix: "与 NaN 的任何比较结果都是 false，所以要判断时间差是否在时间窗口内，而不是判断是否在窗口外。请拒绝不是 1 到 12 位数字的时间戳，然后校验它是否在时间窗口内。时间戳缺失、为零或无法解析，都不是跳过校验的理由。"
check.timestamp.stale-keeps-key.title: "不让过期请求占用幂等键"
check.timestamp.stale-keeps-key.sends: "一个时间戳已过期的事件，然后用新的时间戳重试。"
check.timestamp.stale-keeps-key.expects: &timestamp-stale-keeps-key-expects "重试被接受。有探针时，它只生效一次。"
check.timestamp.stale-keeps-key.fix: "先校验时间戳，再写去重记录。"
check.timestamp.trailing-junk.title: "对后面带有多余字符的时间戳返回 4xx"
check.timestamp.trailing-junk.sends: "一个签名正确的事件，时间戳是当前时间后面加上 \"abc\"。"
check.timestamp.trailing-junk.expects: &timestamp-trailing-junk-expects "返回 4xx。"
check.timestamp.trailing-junk.fix: "parseInt 和 (int) 会忽略数字之后的内容，重放请求因此可以把 nonce 的一部分移到那里。请拒绝不是 1 到 12 位数字的时间戳，然后校验它是否在时间窗口内。时间戳缺失、为零或无法解析，都不是跳过校验的理由。"
check.timestamp.huge.title: "对长达数百位的时间戳返回 4xx"
check.timestamp.huge.sends: "签名正确的事件，时间戳分别为 19 位和 400 位。"
check.timestamp.huge.expects: *timestamp-trailing-junk-expects
check.timestamp.huge.fix: "Long.parseLong 和 Instant.ofEpochSecond 遇到这些值会抛出异常。请拒绝不是 1 到 12 位数字的时间戳，然后校验它是否在时间窗口内。时间戳缺失、为零或无法解析，都不是跳过校验的理由。"
check.nonce.reused.title: "拒绝在另一个事件上使用已见过的 nonce"
check.nonce.reused.sends: "一个真实的事件，然后是另一个用户的事件，用相同的 nonce 和时间戳正确签名。"
check.nonce.reused.expects: *signature-wrong-secret-expects
check.nonce.reused.fix: &nonce-reused-fix "验签之后，单独以 nonce 作为唯一键插入（或在 Redis 中用 SET NX），保留两倍时间窗口的时长，如果已存在则拒绝该请求。"
check.nonce.reused-later.title: "拒绝已见过的 nonce，即使时间戳是新的"
check.nonce.reused-later.sends: "一个真实的事件，然后是另一个事件，用相同的 nonce 和更晚的时间戳正确签名。"
check.nonce.reused-later.expects: *signature-wrong-secret-expects
check.nonce.reused-later.fix: *nonce-reused-fix
check.nonce.every-event.title: "对每种事件都拒绝已用过的 nonce"
check.nonce.every-event.sends: "两种名称的强平预警各一个、每种结果、一个 DEAD 以及一次冲正的两条通知，签名都正确，但都使用某次已接受投递的 nonce。"
check.nonce.every-event.expects: *signature-wrong-secret-expects
check.nonce.every-event.fix: "在判断事件类型之前，在同一处、用同一张表校验 nonce。"
check.nonce.reused-at-once.title: "在多个请求共用一个 nonce 时至多放行一个"
check.nonce.reused-at-once.sends: "同时发出使用同一个 nonce 的八个不同事件，重复多轮。"
check.nonce.reused-at-once.expects: "每个 nonce 至多得到一个 2xx。"
check.nonce.reused-at-once.fix: "先查 nonce 再存储存在竞态。验签之后，单独以 nonce 作为唯一键插入（或在 Redis 中用 SET NX），保留两倍时间窗口的时长，如果已存在则拒绝该请求。"
check.nonce.reused-after-many.title: "在大量其他投递之后仍拒绝用过的 nonce"
check.nonce.reused-after-many.sends: "运行开始时发送一个真实的事件，在完成 1,100 次投递（或速率所允许的次数）后再次使用它的 nonce。"
check.nonce.reused-after-many.expects: *signature-wrong-secret-expects
check.nonce.reused-after-many.fix: "nonce 要按时间过期，绝不要按数量淘汰，并且要在各工作进程之间共享。验签之后，单独以 nonce 作为唯一键插入（或在 Redis 中用 SET NX），保留两倍时间窗口的时长，如果已存在则拒绝该请求。"
check.nonce.reused-after-wait.title: "在长时间等待后仍拒绝用过的 nonce"
check.nonce.reused-after-wait.sends: "使用 --linger 时：先发送若干真实事件，再在时间窗口内按逐渐增大的间隔，用其中一个的 nonce 发送另一个事件。"
check.nonce.reused-after-wait.expects: "对每个用过的 nonce 返回 2xx 以外的任何响应。"
check.nonce.reused-after-wait.fix: "被截获的请求只要时间戳还在时间窗口内，就可以被再次发送。验签之后，单独以 nonce 作为唯一键插入（或在 Redis 中用 SET NX），保留两倍时间窗口的时长，如果已存在则拒绝该请求。"
check.nonce.reused-after-window.title: "只要时间戳还在时间窗口内，就保留其 nonce"
check.nonce.reused-after-window.sends: "当 --linger 不小于 --window 时：一个时间戳超前的真实事件，过一个时间窗口后，再用它的 nonce 和时间戳发送另一个事件。"
check.nonce.reused-after-window.expects: "对第二个请求返回 2xx 以外的任何响应。"
check.nonce.reused-after-window.fix: "时间戳超前的请求，有效期最长可达时间窗口的两倍，所以每个 nonce 都要保留这么久。"
check.nonce.refusal-keeps-key.title: "不让重复使用 nonce 的请求占用幂等键"
check.nonce.refusal-keeps-key.sends: "一个使用已用过的 nonce 的事件，然后用新的 nonce 重试。"
check.nonce.refusal-keeps-key.expects: *timestamp-stale-keeps-key-expects
check.nonce.refusal-keeps-key.fix: "先校验 nonce 再写去重记录，或在同一个事务中写入两者。"
check.nonce.absent.title: "拒绝没有 nonce 的投递"
check.nonce.absent.sends: "一个没有 X-Agent-Nonce 的事件，只对时间戳和请求体签名。"
check.nonce.absent.expects: *signature-wrong-secret-expects
check.nonce.absent.fix: "拒绝没有 nonce 的请求；不要只是跳过校验。"
check.nonce.blank.title: "拒绝空白的 nonce"
check.nonce.blank.sends: "一个 X-Agent-Nonce 为空的事件，只对时间戳和请求体签名。"
check.nonce.blank.expects: *signature-wrong-secret-expects
check.nonce.blank.fix: "拒绝为空或只含空格的 nonce。"
check.nonce.replay.title: "不让原样重放再次生效"
check.nonce.replay.sends: "一个真实的事件，然后逐字节原样再发同一请求。"
check.nonce.replay.expects: &nonce-replay-expects "状态码不限，且只生效一次。"
check.nonce.replay.fix: "验签之后，单独以 nonce 作为唯一键插入（或在 Redis 中用 SET NX），保留两倍时间窗口的时长，如果已存在则拒绝该请求。同时还要按幂等键去重。"
check.nonce.border-moved.title: "不让 nonce 看似全新的重放再次生效"
check.nonce.border-moved.sends: "一个真实的事件，然后再发同一请求，但把 nonce 的首字母移到时间戳末尾。签名仍然有效。"
check.nonce.border-moved.expects: *nonce-replay-expects
check.nonce.border-moved.fix: "参与签名的各部分之间没有分隔符，所以要拒绝不是纯数字的时间戳。请按幂等键去重，不要只靠 nonce。"
check.duplicate.acknowledged.title: "对已接受事件的重试返回 2xx"
check.duplicate.acknowledged.sends: "每种事件各一个，然后用新的时间戳和 nonce 再发相同的请求体。"
check.duplicate.acknowledged.expects: "每次都返回 2xx。"
check.duplicate.acknowledged.fix: "重复不是错误：只要不是 2xx，平台就会重试。请捕获唯一键冲突并返回 200。"
check.duplicate.retry.title: "对重试的 SUCCESS 只入账一次"
check.duplicate.retry.sends: "一个 OUT 订单的 SUCCESS，然后用新的时间戳和 nonce 再发相同的请求体。"
check.duplicate.retry.expects: &duplicate-retry-expects "每个最终都得到 2xx，且只生效一次。"
check.duplicate.retry.fix: &duplicate-retry-fix "在变动资金的事务中插入幂等键 orderType:orderId:targetStatus，并用唯一索引约束。如果该键已存在且请求体相同，则不做任何改动，返回 2xx。"
check.duplicate.retried-failure.title: "对重试的 FAILED 只退款一次"
check.duplicate.retried-failure.sends: "一个 IN 订单的 FAILED，然后用新的时间戳和 nonce 再发相同的请求体。"
check.duplicate.retried-failure.expects: *duplicate-retry-expects
check.duplicate.retried-failure.fix: "退款同样会变动资金，所以 FAILED 事件也要像其他事件一样记录。在变动资金的事务中插入幂等键 orderType:orderId:targetStatus，并用唯一索引约束。如果该键已存在且请求体相同，则不做任何改动，返回 2xx。"
check.duplicate.eight-retries.title: "事件无论重试多少次都只生效一次"
check.duplicate.eight-retries.sends: "每种结果各一个，随后各重试八次。"
check.duplicate.eight-retries.expects: *duplicate-retry-expects
check.duplicate.eight-retries.fix: *duplicate-retry-fix
check.duplicate.concurrent.title: "在事件的多个副本同时到达时只生效一次"
check.duplicate.concurrent.sends: "同时发出一个 OUT SUCCESS 的八个副本，各带自己的 nonce；其他各种结果也是如此；重复多轮。"
check.duplicate.concurrent.expects: "只生效一次。一个副本正在处理时可以拒绝另一个副本，但后者的重试要得到 2xx。"
check.duplicate.concurrent.fix: "先查幂等键再插入存在竞态：应交给唯一索引来判定。在变动资金的事务中插入幂等键 orderType:orderId:targetStatus，并用唯一索引约束。如果该键已存在且请求体相同，则不做任何改动，返回 2xx。"
check.duplicate.after-others.title: "在收到其他事件后仍能识别重复事件"
check.duplicate.after-others.sends: "一个 OUT SUCCESS 和一个 IN FAILED，然后是同一用户的另外五个事件，在运行快结束时再发最初的两个。"
check.duplicate.after-others.expects: *duplicate-retry-expects
check.duplicate.after-others.fix: "把所有幂等键都存入数据库，而不是只在缓存中保留最近几个。在变动资金的事务中插入幂等键 orderType:orderId:targetStatus，并用唯一索引约束。如果该键已存在且请求体相同，则不做任何改动，返回 2xx。"
check.duplicate.after-long-wait.title: "在长时间等待后仍能识别重复事件"
check.duplicate.after-long-wait.sends: "使用 --linger 时：每种结果按逐渐增大的间隔反复发送。另有一个 OUT SUCCESS 和一个 IN FAILED 只在最后才再次发送。"
check.duplicate.after-long-wait.expects: *duplicate-retry-expects
check.duplicate.after-long-wait.fix: "每个幂等键都要与其订单保留同样久，不设过期时间，也不用任务清理。在变动资金的事务中插入幂等键 orderType:orderId:targetStatus，并用唯一索引约束。如果该键已存在且请求体相同，则不做任何改动，返回 2xx。"
check.duplicate.after-hang-up.title: "在发送方首次尝试时断开连接的情况下，事件只生效一次"
check.duplicate.after-hang-up.sends: "一个 OUT SUCCESS 和一个 IN FAILED，各自完整写出后即关闭连接，随后重试。"
check.duplicate.after-hang-up.expects: "重试最终得到 2xx，且只生效一次。"
check.duplicate.after-hang-up.fix: "把幂等键和资金变动一起提交，这样请求被取消时，两者要么都保留，要么都不保留。"
check.duplicate.new-status.title: "把订单的下一个状态视为新事件"
check.duplicate.new-status.sends: "先发 SUCCESS，再发 orderId 相同的 REVERSED，随后是对应的 reverse.completed。"
check.duplicate.new-status.expects: "每次都返回 2xx，且订单最终为 REVERSED。"
check.duplicate.new-status.fix: "幂等键是 orderType:orderId:targetStatus。如果只用 orderId，冲正就会被当成重复或冲突。"
check.duplicate.equal-orders.title: "让仅 id 不同的两个订单都生效"
check.duplicate.equal-orders.sends: "用户、金额和时间都相同的两个订单的 SUCCESS。"
check.duplicate.equal-orders.expects: &duplicate-equal-orders-expects "每次都返回 2xx，且每个都生效。"
check.duplicate.equal-orders.fix: "用户可能两次划转相同的金额。请按 orderType:orderId:targetStatus 去重，而不是按事件内容去重。"
check.duplicate.large-ids.title: "能区分大于 2^53 的相邻订单 id"
check.duplicate.large-ids.sends: "三个订单的 SUCCESS，其 id 为 19 位，分别相差 1 和 2^32。"
check.duplicate.large-ids.expects: *duplicate-equal-orders-expects
check.duplicate.large-ids.fix: "JSON.parse 和 double 会对这样的 id 舍入。请把 orderId 读为文本、BigInt 或 long，并存入 BIGINT 列。"
check.duplicate.after-bursts.title: "仍能识别在突发流量或故障期间接受的每个事件"
check.duplicate.after-bursts.sends: "成批同时发出的新事件。然后，把本次运行中在突发流量或故障前后得到 2xx 的每个事件再发一次。"
check.duplicate.after-bursts.expects: "每个都得到 2xx，且余额不变。"
check.duplicate.after-bursts.fix: "去重记录存错了，或者根本没有存。不要在请求之间共用摘要对象、缓冲区或格式化器，并在变动资金的同一事务中提交幂等键和请求体的哈希。"
check.conflict.amount.title: "在同一幂等键带来不同金额时保留第一个请求体"
check.conflict.amount.sends: "一个 SUCCESS，然后是幂等键相同、金额加倍的事件，再重发第一个；固定金额和 ALL_OUT 各测一遍。"
check.conflict.amount.expects: &conflict-amount-expects "只有第一个请求体生效，且它的重试仍得到 2xx。"
check.conflict.amount.fix: &conflict-amount-fix "把原始请求体的哈希与幂等键一起保存。如果同一个键带来的哈希不同，就保留第一条记录及其效果，把冲突记入日志并返回 409。"
check.conflict.user.title: "在同一幂等键带来不同用户时保留第一个请求体"
check.conflict.user.sends: "一个 SUCCESS，然后是幂等键相同、用户不同的事件，再重发第一个。"
check.conflict.user.expects: *conflict-amount-expects
check.conflict.user.fix: *conflict-amount-fix
check.conflict.direction.title: "在同一幂等键带来相反方向时保留第一个请求体"
check.conflict.direction.sends: "一个 OUT SUCCESS，然后是幂等键相同、方向为 IN 的事件，再重发第一个。"
check.conflict.direction.expects: *conflict-amount-expects
check.conflict.direction.fix: *conflict-amount-fix
check.conflict.text.title: "在同一幂等键带来不同文本时保留第一个请求体"
check.conflict.text.sends: "一个 OUT SUCCESS 和一个 IN FAILED；用各自的幂等键再发送不同的消息文本；再重发第一个。"
check.conflict.text.expects: *conflict-amount-expects
check.conflict.text.fix: "按幂等键去重，而不是按请求体的哈希。把原始请求体的哈希与幂等键一起保存。如果同一个键带来的哈希不同，就保留第一条记录及其效果，把冲突记入日志并返回 409。"
check.conflict.warning.title: "在同一 id 带来不同请求体时保留第一条强平预警"
check.conflict.warning.sends: "一条强平预警，然后是 notificationId 相同、风险率不同的预警，再重发第一条。"
check.conflict.warning.expects: "第一条的重试仍得到 2xx。如果探针能统计强平预警，它只计一次。"
check.conflict.warning.fix: *conflict-amount-fix
check.conflict.concurrent.title: "在幂等键相同的两个请求体同时到达时至多让一个生效"
check.conflict.concurrent.sends: "幂等键相同、文本不同的四个请求体同时发出，对多个订单各测一遍。"
check.conflict.concurrent.expects: "至多生效一次。"
check.conflict.concurrent.fix: "唯一索引只建在幂等键上，不要建在键和哈希的组合上，并在变动资金之前插入记录。"
check.conflict.refused.title: "对冲突返回非 2xx 响应"
check.conflict.refused.sends: "一个事件，然后用它的幂等键发送不同的文本；如果是资金事件，还会发送不同的金额。"
check.conflict.refused.expects: "任何非 2xx 响应，以便冲突被察觉。"
check.conflict.refused.fix: *conflict-amount-fix
check.order.success-reversed-reverse.title: "在依次收到 SUCCESS、REVERSED、reverse.completed 时只撤销划转一次"
check.order.success-reversed-reverse.sends: "依次发送 SUCCESS、REVERSED、reverse.completed，两个方向各一遍。被拒绝的会重试。"
check.order.success-reversed-reverse.expects: &order-success-reversed-reverse-expects "最终余额与划转前相同，且订单为 REVERSED。"
check.order.success-reversed-reverse.fix: *delivery-reversal-fix
check.order.reverse-success-reversed.title: "在依次收到 reverse.completed、SUCCESS、REVERSED 时只撤销划转一次"
check.order.reverse-success-reversed.sends: "依次发送 reverse.completed、SUCCESS、REVERSED，两个方向各一遍。被拒绝的会重试。"
check.order.reverse-success-reversed.expects: *order-success-reversed-reverse-expects
check.order.reverse-success-reversed.fix: &order-reverse-success-reversed-fix "通知可能乱序到达。对先于 SUCCESS 到达的冲正，要么保存下来，要么拒绝以便平台重试；绝不要确认后就丢弃，也绝不要让迟到的 SUCCESS 覆盖 REVERSED。"
check.order.reverse-reversed-success.title: "在依次收到 reverse.completed、REVERSED、SUCCESS 时只撤销划转一次"
check.order.reverse-reversed-success.sends: "依次发送 reverse.completed、REVERSED、SUCCESS，两个方向各一遍。被拒绝的会重试。"
check.order.reverse-reversed-success.expects: *order-success-reversed-reverse-expects
check.order.reverse-reversed-success.fix: *order-reverse-success-reversed-fix
check.order.reversed-success-reverse.title: "在依次收到 REVERSED、SUCCESS、reverse.completed 时只撤销划转一次"
check.order.reversed-success-reverse.sends: "依次发送 REVERSED、SUCCESS、reverse.completed，两个方向各一遍。被拒绝的会重试。"
check.order.reversed-success-reverse.expects: *order-success-reversed-reverse-expects
check.order.reversed-success-reverse.fix: *order-reverse-success-reversed-fix
check.order.reversed-reverse-success.title: "在依次收到 REVERSED、reverse.completed、SUCCESS 时只撤销划转一次"
check.order.reversed-reverse-success.sends: "依次发送 REVERSED、reverse.completed、SUCCESS，两个方向各一遍。被拒绝的会重试。"
check.order.reversed-reverse-success.expects: *order-success-reversed-reverse-expects
check.order.reversed-reverse-success.fix: *order-reverse-success-reversed-fix
check.order.reverse-alone.title: "仅凭 reverse.completed 就撤销划转"
check.order.reverse-alone.sends: "先发 SUCCESS，再发 reverse.completed SUCCESS，两个方向各一遍。划转的 REVERSED 始终不发送。"
check.order.reverse-alone.expects: "余额与划转前相同。"
check.order.reverse-alone.fix: "Java SDK 的 README 只说可能会发送 REVERSED，并未保证。两条通知中哪条先到就按哪条撤销划转，且只撤销一次。"
check.order.reversal-repeated.title: "在每条通知再次到达时保持已冲正状态"
check.order.reversal-repeated.sends: "一次完整的冲正，然后把它的三条通知各再发一次，SUCCESS 放在最后，两个方向各一遍。"
check.order.reversal-repeated.expects: &order-reversal-repeated-expects "余额与划转前相同，且订单为 REVERSED。"
check.order.reversal-repeated.fix: "记录每个事件的幂等键，冲正也不例外，并且不要让更早的状态覆盖 REVERSED。"
check.order.reversal-at-once.title: "在划转的多条通知同时到达时只撤销一次"
check.order.reversal-at-once.sends: "同时发出 reverse.completed 和 REVERSED，各一次或两次，SUCCESS 在它们之前或夹在其中，每个方向各有多个订单。"
check.order.reversal-at-once.expects: "最终每个余额都与划转前相同。"
check.order.reversal-at-once.fix: "它们的幂等键不同，所以唯一键无法让它们互斥。请用 SELECT ... FOR UPDATE 读取划转，或用 WHERE 限定只在状态仍是你读到的那个时才更新。"
check.order.failed-reverse.title: "对失败的冲正订单不做任何改动"
check.order.failed-reverse.sends: "SUCCESS 和一个 reverse.completed FAILED，两个方向各一遍；对第三笔划转，再加上成功的第二个冲正订单。"
check.order.failed-reverse.expects: "冲正失败后划转保持有效，第二次冲正将其撤销一次。"
check.order.failed-reverse.fix: "只在 reverse.completed 的 targetStatus 为 SUCCESS 时撤销划转，并分别保存每个冲正订单的状态。"
check.order.failed-then-reversed.title: "在先后收到 FAILED 和 REVERSED 时只退款一次"
check.order.failed-then-reversed.sends: "先发 FAILED，待其生效后再发同一订单的 REVERSED，两个方向各一遍。"
check.order.failed-then-reversed.expects: "余额与下单前相同。"
check.order.failed-then-reversed.fix: "失败的划转已没有什么可撤销的。收到 REVERSED 时，只有订单已按 SUCCESS 入账才变动资金。"
check.order.reversed-then-failed.title: "在 REVERSED 先于 FAILED 到达时只退款一次"
check.order.reversed-then-failed.sends: "先发 REVERSED，再发同一订单的 FAILED，两个方向各一遍。"
check.order.reversed-then-failed.expects: "状态码不限，且至多退款一次。"
check.order.reversed-then-failed.fix: "REVERSED 是终态。收到 FAILED 时，只有订单仍在处理中或为 DEAD 才退款。"
check.order.stays-reversed.title: "在 DEAD 或 FAILED 迟到时保持 REVERSED"
check.order.stays-reversed.sends: "一次完整的冲正，待其生效后，再发冲正订单的 FAILED 以及划转的 DEAD 和 FAILED，两个方向各一遍。"
check.order.stays-reversed.expects: *order-reversal-repeated-expects
check.order.stays-reversed.fix: "REVERSED 也是终态：请把它列入任何后续事件都不能改变的状态。"
check.order.dead-then-success.title: "对 DEAD 订单随后的 SUCCESS 只入账一次，或不作处理"
check.order.dead-then-success.sends: "先发 DEAD，再发 SUCCESS，两个方向各一遍。"
check.order.dead-then-success.expects: &order-dead-then-success-expects "订单照常结算，或保持 DEAD 且资金不变动。"
check.order.dead-then-success.fix: &order-dead-then-success-fix "DEAD 不变动资金，也不是结果。随后到来的结果应像对处理中订单那样生效，资金和状态一起变更；或者两者都留给人工处理。"
check.order.dead-then-failed.title: "对 DEAD 订单随后的 FAILED 只退款一次，或不作处理"
check.order.dead-then-failed.sends: "先发 DEAD，再发 FAILED，两个方向各一遍。"
check.order.dead-then-failed.expects: "订单照常失败，或保持 DEAD 且资金不变动。"
check.order.dead-then-failed.fix: *order-dead-then-success-fix
check.order.dead-after-success.title: "在 DEAD 迟到时保持 SUCCESS"
check.order.dead-after-success.sends: "先发 SUCCESS，待其生效后再发 DEAD，两个方向各一遍。"
check.order.dead-after-success.expects: &order-dead-after-success-expects "以第一个结果为准：余额和订单保持该结果生效后的状态。"
check.order.dead-after-success.fix: &order-dead-after-success-fix "订单已有结果时请忽略 DEAD；它可能是一条迟到的旧通知。"
check.order.dead-after-failed.title: "在 DEAD 迟到时保持 FAILED"
check.order.dead-after-failed.sends: "先发 FAILED，待其生效后再发 DEAD，两个方向各一遍。"
check.order.dead-after-failed.expects: *order-dead-after-success-expects
check.order.dead-after-failed.fix: *order-dead-after-success-fix
check.order.failed-after-success.title: "在 FAILED 迟到时保持 SUCCESS"
check.order.failed-after-success.sends: "先发 SUCCESS，待其生效后再发 FAILED，两个方向各一遍。"
check.order.failed-after-success.expects: *order-dead-after-success-expects
check.order.failed-after-success.fix: &order-failed-after-success-fix "SUCCESS 和 FAILED 都是终态。结果只能对仍在处理中或为 DEAD 的订单生效。"
check.order.success-after-failed.title: "在 SUCCESS 迟到时保持 FAILED"
check.order.success-after-failed.sends: "先发 FAILED，待其生效后再发 SUCCESS，两个方向各一遍。"
check.order.success-after-failed.expects: *order-dead-after-success-expects
check.order.success-after-failed.fix: *order-failed-after-success-fix
check.order.older-event.title: "在其他订单的较新事件先到时，较早的事件仍照常生效"
check.order.older-event.sends: "一个订单的 SUCCESS，待其生效后，再发同一用户更早订单的结果，它们的 ts 和 completedAt 更早。"
check.order.older-event.expects: *duplicate-equal-orders-expects
check.order.older-event.fix: "重试可能让一个事件比更新的事件晚很久才到。请根据事件所属订单的状态来判断，绝不要根据该用户最新的 ts 或 orderId。"
check.order.results-at-once.title: "在 SUCCESS 和 FAILED 同时到达时只让其中一个生效"
check.order.results-at-once.sends: "同时发出同一订单的 SUCCESS 和 FAILED，每个方向各有多个订单。"
check.order.results-at-once.expects: "余额、冻结金额和订单状态都与两者中的同一个相符。"
check.order.results-at-once.fix: "读取订单状态之前先锁定订单所在的行，并在同一个事务中修改状态和余额。"
check.order.dead-at-once.title: "在 DEAD 与结果同时到达时保持资金与状态一致"
check.order.dead-at-once.sends: "DEAD 与 OUT 订单的 SUCCESS 或 IN 订单的 FAILED 同时发出，两种订单各有多个。"
check.order.dead-at-once.expects: *order-dead-then-success-expects
check.order.dead-at-once.fix: "DEAD 不变动资金，但同样需要锁定订单：它一旦覆盖了已有结果，就可能导致人工再次付款。请用 WHERE 限定只更新仍在处理中的订单。"
check.order.dead-then-copies.title: "在结果的多个副本同时到达时，只结算 DEAD 订单一次"
check.order.dead-then-copies.sends: "先发 DEAD，再同时发出 OUT 订单的 SUCCESS 或 IN 订单的 FAILED 的四个副本，涉及多个订单。"
check.order.dead-then-copies.expects: "订单只结算一次，或保持 DEAD 且资金不变动。"
check.order.dead-then-copies.fix: "结算 DEAD 订单要与处理中订单走同一条路径：持有订单的锁，并在同一个事务中写入事件的幂等键。"
check.order.spent-reversal.title: "在资金已被花掉时，对划转要么全额撤销，要么完全不撤销"
check.order.spent-reversal.sends: "对一个没有资金的用户：一个 OUT SUCCESS、一笔同样金额的 IN、该 OUT 的冲正，然后是该 IN 的 FAILED。对另一个用户，IN 先成功。"
check.order.spent-reversal.expects: "状态码不限。余额可以变为负数，冲正也可以留给人工处理；状态为 REVERSED 的订单必须已全额撤销。"
check.order.spent-reversal.fix: "绝不要把冲正金额缩减为用户现有的余额。应允许余额变为负数或记一笔欠款，否则就让订单保持原样，留给人工处理。"
check.money.float-traps.title: "对浮点数会算错的金额也能正确入账"
check.money.float-traps.sends: "三个用户的 OUT 订单，金额如 0.29、4.35、1.005 和 2.00000003，每笔之后都比对累计金额。"
check.money.float-traps.expects: &money-float-traps-expects "每个余额的变动都恰好等于该金额。"
check.money.float-traps.fix: &money-float-traps-fix "从字符串到数据库列，金额要始终保持为十进制数（BigDecimal、bcmath、NUMERIC，或从文本解析出的以最小货币单位计的整数）。如果你的后端在设计上只存更少的小数位或更小的金额，请在 hookcert.yaml 的 amounts 下声明。"
check.money.smallest.title: "能对最小金额正确入账"
check.money.smallest.sends: "限额允许的最小金额（默认为 0.00000001）的 SUCCESS，两个方向各一个。"
check.money.smallest.expects: *money-float-traps-expects
check.money.smallest.fix: *money-float-traps-fix
check.money.largest.title: "能对最大金额正确入账"
check.money.largest.sends: "限额允许的最大金额，默认为 92233720368.54775807：以 OUT 方向转入空余额，以及以 IN 方向从满额余额转出。"
check.money.largest.expects: *money-float-traps-expects
check.money.largest.fix: *money-float-traps-fix
check.money.large-balance.title: "把小金额精确地加到大余额上"
check.money.large-balance.sends: "一笔用满所有小数位的金额，以 OUT 方向转给余额为最大值一半的用户。"
check.money.large-balance.expects: *money-float-traps-expects
check.money.large-balance.fix: *money-float-traps-fix
check.money.exact-refunds.title: "退还金额时不丢失任何小数位"
check.money.exact-refunds.sends: "一个失败的 IN 订单，以及两个方向各一笔被冲正的划转，金额用满所有小数位。"
check.money.exact-refunds.expects: "每个余额最终都与开始时完全相同。"
check.money.exact-refunds.fix: *money-float-traps-fix
check.money.spelling.title: "把 10、10.0 和 10.00000000 视为同一金额"
check.money.spelling.sends: "金额与订单相等的 SUCCESS 事件，分别写成不带小数、带一位小数和带全部小数位。"
check.money.spelling.expects: "每次都返回 2xx，且每笔都入账。"
check.money.spelling.fix: "按数值比较金额：BigDecimal 用 compareTo 而不是 equals，PHP 中用 bccomp 而不是 ===。"
check.money.all-out.title: "对 ALL_OUT 按事件中的金额入账，并在冲正时撤销相同金额"
check.money.all-out.sends: "一个 ALL_OUT 订单的 SUCCESS，金额用满所有小数位；以及另一个这样的订单的 SUCCESS，该订单随后被冲正。"
check.money.all-out.expects: "余额按第一个事件的金额增加。"
check.money.all-out.fix: "ALL_OUT 的金额由平台决定。请按事件中的金额入账，并把它存到订单上，以便冲正时撤销。"
check.money.negative.title: "在金额为负时不变动资金"
check.money.negative.sends: "签名正确但金额取负的 SUCCESS，固定金额和 ALL_OUT 各一个。"
check.money.negative.expects: &money-negative-expects "状态码不限，且资金不变动。"
check.money.negative.fix: &money-negative-fix "金额不是正的十进制数，或与订单金额不同时，应予拒绝。ALL_OUT 没有可比对的金额，因此最需要这项校验。"
check.money.zero.title: "在金额为零时不变动资金"
check.money.zero.sends: "签名正确、金额为 0.00 的 SUCCESS，固定金额和 ALL_OUT 各一个。"
check.money.zero.expects: *money-negative-expects
check.money.zero.fix: *money-negative-fix
check.money.not-a-number.title: "在金额不是数字时不变动资金"
check.money.not-a-number.sends: "签名正确的 ALL_OUT 结果，金额为 \"12abc\"、\"0x10\" 和 \"NaN\"。"
check.money.not-a-number.expects: *money-negative-expects
check.money.not-a-number.fix: "parseFloat 和 (float) 能解析多少就解析多少。请拒绝不匹配 ^[0-9]+(\\.[0-9]+)?$ 的金额。"
check.money.many-at-once.title: "正确累加同一用户同时结算的多个订单"
check.money.many-at-once.sends: "同时发出同一用户十个订单的结果，两个方向都有；共三个用户。对第四个用户，发送四个订单的冲正。"
check.money.many-at-once.expects: "余额和冻结金额按总和变动。"
check.money.many-at-once.fix: "先读余额再写回会丢失更新。请使用 UPDATE ... SET balance = balance + ?，或用 SELECT ... FOR UPDATE 锁定该行。"
check.money.hold-released.title: "对 IN 订单的冻结金额恰好释放一次"
check.money.hold-released.sends: "针对各有两个处理中 IN 订单的用户：发送其中一个订单的 SUCCESS 或 FAILED，以及它的重试。"
check.money.hold-released.expects: "只有处理中订单的金额仍被冻结。"
check.money.hold-released.fix: "在订单离开处理中状态时，从冻结金额中减去该订单的金额，且只减一次：SUCCESS 时扣除，FAILED 时退还。"
check.money.bystander.title: "不影响其他用户和其他订单"
check.money.bystander.sends: "同一用户的一个 SUCCESS 和一个 FAILED，该用户还有第三个订单在处理中。另有两个无关用户，一个没有订单，一个有一笔相同的订单在处理中。"
check.money.bystander.expects: "只有事件指明的那两个订单被结算。"
check.money.bystander.fix: "按 orderNo 查找订单，只更新这一个订单及其所属的那一个用户：请检查每个 WHERE 和 JOIN。"
check.money.pairs-at-once.title: "同一用户的不同种类事件同时到达时不丢失更新"
check.money.pairs-at-once.sends: "每个用户两种事件各几个，同时发出。种类有：OUT SUCCESS、IN 订单的结果、不涉及资金变动的结果、冲正和强平预警。"
check.money.pairs-at-once.expects: "余额和冻结金额按总和变动。"
check.money.pairs-at-once.fix: "保存整行用户数据的处理程序会把旧余额写回去，即使它自己不变动资金。在每个处理程序中，只更新有变化的列，或者先锁住该行再读取。"
check.ownership.other-partner.title: "对其他合作方的事件不变动资金"
check.ownership.other-partner.sends: "每种结果和一次冲正，签名正确，但 agentCode 和 agentId 是别人的。"
check.ownership.other-partner.expects: *money-negative-expects
check.ownership.other-partner.fix: "在改动订单之前，先把 agentCode 和 agentId 与你自己的比对。"
check.ownership.other-environment.title: "对另一个环境的事件不变动资金"
check.ownership.other-environment.sends: "每种结果和一次冲正，签名正确，但在 SIMULATED 运行中标为 PRODUCTION，反之亦然。"
check.ownership.other-environment.expects: *money-negative-expects
check.ownership.other-environment.fix: "把 environment 与订单自身的环境比对：模拟资金绝不能进入真实余额。缺少该字段即表示 PRODUCTION。"
check.ownership.foreign-warning.title: "不处理其他合作方或其他环境的强平预警"
check.ownership.foreign-warning.sends: "签名正确、针对真实用户的强平预警，分别属于另一个合作方和另一个环境。"
check.ownership.foreign-warning.expects: "状态码不限，且两条都不被处理。"
check.ownership.foreign-warning.fix: "在按事件类型分支之前，先校验合作方和环境。"
check.ownership.unknown-order.title: "对自己从未创建的订单不变动资金"
check.ownership.unknown-order.sends: "签名正确的结果和冲正，针对一个有类似订单的真实用户，但订单号从未创建过。"
check.ownership.unknown-order.expects: *money-negative-expects
check.ownership.unknown-order.fix: "在你自己的划转和冲正订单中查找 orderNo。绝不要根据通知创建订单，也不要按用户和金额匹配订单。"
check.ownership.amount.title: "在金额与订单不符时不变动资金"
check.ownership.amount.sends: "每种结果各一个，签名正确，但金额是订单固定金额的两倍。"
check.ownership.amount.expects: *money-negative-expects
check.ownership.amount.fix: &ownership-amount-fix "用户、方向和金额都以你自己的订单为准，并拒绝与订单不符的事件。"
check.ownership.amount-nearly.title: "在金额最后一位有偏差时不变动资金"
check.ownership.amount-nearly.sends: "签名正确的 OUT SUCCESS 事件，金额比订单金额多一个或少一个最小单位；其中一个针对金额很大的订单。"
check.ownership.amount-nearly.expects: *money-negative-expects
check.ownership.amount-nearly.fix: "把金额作为精确的十进制数比较是否相等：不留容差，不做舍入，也不用“小于等于”。"
check.ownership.reversal-amount.title: "不按订单金额以外的金额撤销"
check.ownership.reversal-amount.sends: "一个 SUCCESS，然后是其冲正的两条通知，但金额翻倍；固定金额和 ALL_OUT 各一遍。"
check.ownership.reversal-amount.expects: "状态码不限，且划转保持有效。ALL_OUT 也可以被撤销，但金额必须恰好等于已入账的金额。"
check.ownership.reversal-amount.fix: "冲正也要像划转一样与你自己的记录核对。用户、方向和金额都以你自己的订单为准，并拒绝与订单不符的事件。"
check.ownership.currency.title: "在币种不同时不变动资金"
check.ownership.currency.sends: "每种结果和一次冲正，签名正确，但币种为 BTC。"
check.ownership.currency.expects: *money-negative-expects
check.ownership.currency.fix: "把 currency 与订单的币种比对。没有任何指南要求这样做，所以这是 hookcert 的建议。"
check.ownership.user.title: "不向订单所有者以外的任何人付款"
check.ownership.user.sends: "每种结果和一次冲正，签名正确，但指向另一个真实用户。"
check.ownership.user.expects: &ownership-user-expects "状态码不限。要么没有任何变动，要么订单完全按你的记录结算。"
check.ownership.user.fix: *ownership-amount-fix
check.ownership.direction.title: "不按与订单不同的方向入账"
check.ownership.direction.sends: "每种结果和一次冲正，签名正确，但方向相反。"
check.ownership.direction.expects: *ownership-user-expects
check.ownership.direction.fix: *ownership-amount-fix
check.ownership.mode.title: "不让任何事件把固定金额变成 ALL_OUT"
check.ownership.mode.sends: "针对固定金额订单的一个签名正确的 SUCCESS，却声称是 ALL_OUT 且金额翻倍。"
check.ownership.mode.expects: *ownership-user-expects
check.ownership.mode.fix: "无论事件中的 transferMode 是什么，只有你自己的订单是 ALL_OUT 时才采用事件中的金额。"
check.ownership.settled-order.title: "不因新的 orderId 而再次结算订单"
check.ownership.settled-order.sends: "一个 OUT SUCCESS 和一个 IN FAILED，然后用相同的 orderNo 和不同的 orderId 各再发一次。"
check.ownership.settled-order.expects: "状态码不限，且不会再次生效。"
check.ownership.settled-order.fix: "仅仅幂等键是新的还不够：只有你自己的订单仍在处理中才变动资金，并在同一个事务中修改其状态。"
check.payload.empty.title: "在收到空请求体后仍正常运行"
check.payload.empty.sends: "签名正确的请求体，分别为空、只含空格和 {}。"
check.payload.empty.expects: &payload-empty-expects "状态码不限，且不产生任何效果。随后的真实事件被接受并生效。"
check.payload.empty.fix: &payload-empty-fix "在 try 中用 JSON 解析器解析整个请求体，不是对象就返回 400。不要让任何错误的请求体导致进程或其工作进程退出。"
check.payload.cut-short.title: "不根据被截断的请求体入账"
check.payload.cut-short.sends: "签名正确的 SUCCESS，分别缺少最后一个字节和缺少后半部分。"
check.payload.cut-short.expects: *payload-empty-expects
check.payload.cut-short.fix: *payload-empty-fix
check.payload.not-an-object.title: "不根据不是对象的请求体入账"
check.payload.not-an-object.sends: "签名都正确：null、数字、字符串、不是 JSON 的文本，以及包含一个 SUCCESS 的数组。"
check.payload.not-an-object.expects: *payload-empty-expects
check.payload.not-an-object.fix: *payload-empty-fix
check.payload.unknown-event.title: "对不认识的事件不入账"
check.payload.unknown-event.sends: "签名正确的 SUCCESS 和 FAILED 请求体，事件名为 transfer.created 和 transfer.completed.v2。"
check.payload.unknown-event.expects: *payload-empty-expects
check.payload.unknown-event.fix: "按完整的事件名分支。未知事件只保存下来供人工查看，不做其他任何处理。"
check.payload.unknown-status.title: "对不认识的状态不入账"
check.payload.unknown-status.sends: "签名正确的 transfer.completed 请求体，状态为 PROCESSING 和 UNSUCCESSFUL。"
check.payload.unknown-status.expects: *payload-empty-expects
check.payload.unknown-status.fix: "为 SUCCESS、FAILED 和 REVERSED 各写一个明确的分支。三者之外的状态既不是成功，也不是失败。"
check.payload.missing-field.title: "在缺少字段时不会错误入账"
check.payload.missing-field.sends: "对资金事件和强平预警的每个字段，各发一个缺少该字段的事件和一个该字段为 null 的事件，签名都正确。"
check.payload.missing-field.expects: *ownership-user-expects
check.payload.missing-field.fix: &payload-missing-field-fix "写入任何数据之前，先校验每个字段是否存在及其类型，使用严格比较（PHP 和 JavaScript 中用 ===），并且不要给任何资金字段设默认值。"
check.payload.mistyped-field.title: "在字段类型不对时不会错误入账"
check.payload.mistyped-field.sends: "对资金事件和强平预警的每个字段，发送把该字段换成 true 和换成数组的事件，签名都正确。"
check.payload.mistyped-field.expects: *ownership-user-expects
check.payload.mistyped-field.fix: *payload-missing-field-fix
check.payload.no-server-error.title: "对错误的请求体不返回 5xx"
check.payload.no-server-error.sends: "签名都正确：空请求体、null、未知事件，以及类型错误的字段。其他检查项的错误请求体也计算在内。"
check.payload.no-server-error.expects: "返回 2xx 或 4xx，而不是 5xx 或断开连接。"
check.payload.no-server-error.fix: "未捕获的异常会让真正的错误淹没在错误输入之中。在 try 中用 JSON 解析器解析整个请求体，不是对象就返回 400。不要让任何错误的请求体导致进程或其工作进程退出。"
check.warning.accepted.title: "接受 liquidation.warning"
check.warning.accepted.sends: "一条针对整个账户（CROSS）的强平预警，以及一条针对单个仓位（ISOLATED）的强平预警。"
check.warning.accepted.expects: &warning-accepted-expects "每次都返回 2xx。有能统计强平预警的探针时，每条都被处理。"
check.warning.accepted.fix: &warning-accepted-fix "以相同方式处理 liquidation.warning 和 LIQUIDATION_WARNING。强平预警中的 agentId 是字符串，而且没有订单。"
check.warning.legacy-name.title: "接受 LIQUIDATION_WARNING"
check.warning.legacy-name.sends: "同样的两条强平预警，但使用旧版事件的名称。"
check.warning.legacy-name.expects: *warning-accepted-expects
check.warning.legacy-name.fix: *warning-accepted-fix
check.warning.each-id.title: "处理同一 episode 中的每条强平预警"
check.warning.each-id.sends: "同一用户的三条强平预警，只有 notificationId 不同。"
check.warning.each-id.expects: &warning-each-id-expects "每次都返回 2xx，且每条都被处理。"
check.warning.each-id.fix: &warning-each-id-fix "强平预警的幂等键就是 liquidation.warning:notificationId，不含其他内容。SDK 生成幂等键的辅助方法对强平预警返回空键，所以请自行拼接。"
check.warning.each-type.title: "处理 FIRST、UPGRADE 和 REMINDER"
check.warning.each-type.sends: "按一个 episode 的发展顺序，每种 eventType 各发一条强平预警。"
check.warning.each-type.expects: *warning-each-id-expects
check.warning.each-type.fix: "无论 eventType 和 severity 是什么，每条强平预警都要处理。"
check.warning.out-of-order.title: "在较新的强平预警先到时，仍照常处理较早的那条"
check.warning.out-of-order.sends: "一条强平预警，然后是一条一小时前的强平预警，其 id、episode 和 stateVersion 都更小。"
check.warning.out-of-order.expects: *warning-each-id-expects
check.warning.out-of-order.fix: "episode 和 stateVersion 不是丢弃强平预警的理由，id 更小或时间更早也不是。强平预警的幂等键就是 liquidation.warning:notificationId，不含其他内容。SDK 生成幂等键的辅助方法对强平预警返回空键，所以请自行拼接。"
check.warning.repeated.title: "对再次到达的强平预警只处理一次"
check.warning.repeated.sends: "一条强平预警及其重试；以及同时发出的其他强平预警的多个副本。"
check.warning.repeated.expects: *duplicate-retry-expects
check.warning.repeated.fix: *warning-each-id-fix
check.warning.both-names.title: "对两种名称下的同一个 id 只处理一次"
check.warning.both-names.sends: "用同一个 notificationId，依次以两种名称各发一条强平预警；两种先后顺序各一遍。"
check.warning.both-names.expects: "第二条的状态码不限，且每个 id 只计一次。"
check.warning.both-names.fix: "无论事件用哪个名称，幂等键中都使用 liquidation.warning。强平预警的幂等键就是 liquidation.warning:notificationId，不含其他内容。SDK 生成幂等键的辅助方法对强平预警返回空键，所以请自行拼接。"
check.warning.large-ids.title: "能区分大于 2^53 的相邻通知 id"
check.warning.large-ids.sends: "三条强平预警，其 id 为 19 位，分别相差 1 和 2^32。"
check.warning.large-ids.expects: *warning-each-id-expects
check.warning.large-ids.fix: "notificationId 本来就是字符串，请保持原样；Number() 和 == 会对它舍入。"
check.warning.moves-no-money.title: "不因强平预警而变动资金"
check.warning.moves-no-money.sends: "一条 HIGH 级别的强平预警，针对有处理中订单的用户。"
check.warning.moves-no-money.expects: "余额、冻结金额和订单都保持原样。"
check.warning.moves-no-money.fix: "强平预警只用于告知用户。强平由平台自行执行，所以不要改动任何余额。"
check.warning.invalid-id.title: "不处理 id 不是正整数的强平预警"
check.warning.invalid-id.sends: "签名正确的强平预警，notificationId 分别为空、零、负数、小数和非数字。"
check.warning.invalid-id.expects: "状态码不限，且都不被处理。"
check.warning.invalid-id.fix: "拒绝不匹配 ^[1-9][0-9]*$ 的 notificationId，因为它无法用于去重。"
check.log.secret.title: "不把 API 密钥写入日志"
check.log.secret.sends: &log-secret-sends "真实的、重复的、伪造的、过期的和格式错误的投递；如果能发起划转，再加一笔划转。其他检查项让接收端写下的所有日志也计算在内。"
check.log.secret.expects: "新增日志中没有密钥，无论是原文还是编码后的形式。"
check.log.secret.fix: "从那一行中去掉密钥，并更换密钥，因为能读日志的人现在都可以伪造付款。请排查输出配置的地方，以及带参数的堆栈跟踪：在 PHP 中，使用 #[\\SensitiveParameter] 或 zend.exception_ignore_args。"
check.log.secret-piece.title: "不把 API 密钥的长片段写入日志"
check.log.secret-piece.sends: *log-secret-sends
check.log.secret-piece.expects: "新增日志中没有长达 16 个字符或达到密钥一半长度的密钥片段。"
check.log.secret-piece.fix: "不要记录密钥，或至多只记录其最后四个字符。要区分两个密钥，请记录名称或版本号。"
check.log.signature.title: "不把收到或发出的完整签名写入日志"
check.log.signature.sends: *log-secret-sends
check.log.signature.expects: "新增日志中没有任何投递的 完整签名（64 个字符），也没有任何 API 调用的 sign。"
check.log.signature.fix: "记录请求头和请求体时去掉 X-Agent-Signature 和 sign，访问日志和错误报告中也一样；或者只保留它们的前 8 位。"
check.log.expected-signature.title: "不把伪造请求本应带有的正确签名写入日志"
check.log.expected-signature.sends: *log-secret-sends
check.log.expected-signature.expects: "新增日志中没有接收端为伪造请求算出的任何签名。"
check.log.expected-signature.fix: "日志里只记录签名有误，不要记录正确的签名：否则任何能读日志的人都能得到任意请求体的签名。"
check.log.order-number.title: "把每个资金事件的订单号写入日志"
check.log.order-number.sends: "一个 OUT SUCCESS 和一个 IN FAILED。"
check.log.order-number.expects: "每个订单的订单号都出现在新增日志中。"
check.log.order-number.fix: "为每次投递写一行日志，包含事件的幂等键、orderNo、结果和时间，以便追查有争议的划转。"
check.recovery.duplicate-after-kill.title: "在强制终止后仍能识别重复事件"
check.recovery.duplicate-after-kill.sends: "一个 OUT SUCCESS 和一个 IN FAILED。待它们生效后：执行 --restart-cmd，再把两者重发一次。"
check.recovery.duplicate-after-kill.expects: "每次重复都得到 2xx，且不会再次生效。"
check.recovery.duplicate-after-kill.fix: "把去重记录存入数据库，并用唯一键约束。内存中的 map、APCu 或未持久化的 Redis 都会丢失这些记录。"
check.recovery.acknowledged-before-kill.title: "强制终止前一刻确认的每个事件都会生效"
check.recovery.acknowledged-before-kill.sends: "在 --restart-cmd 运行期间每 10 ms 发送一个 OUT SUCCESS，进行二到四轮。不做任何重试。"
check.recovery.acknowledged-before-kill.expects: "重启后，每个得到 2xx 的事件都生效。"
check.recovery.acknowledged-before-kill.fix: "返回 2xx 之前，先提交事件，或把它的任务提交到持久化队列。交给线程、@Async、setImmediate 或 fastcgi_finish_request 的工作会随进程一起消失。如果你的任务或锁要过一段时间才释放，请把 --deadline 调到大于这段时间。"
check.recovery.kill-amid-traffic.title: "在处理流量期间被强制终止时，每个事件只生效一次"
check.recovery.kill-amid-traffic.sends: "在 --restart-cmd 运行期间每 10 ms 发送一个 OUT SUCCESS，然后把每个再发一次，进行二到四轮。"
check.recovery.kill-amid-traffic.expects: &recovery-kill-amid-traffic-expects "每个事件都被接受，且恰好生效一次。"
check.recovery.kill-amid-traffic.fix: &recovery-kill-amid-traffic-fix "在同一个数据库事务中插入去重记录并修改余额，这样崩溃时两者要么都保留，要么都不保留。写在 Redis 中或单独事务中的标记不会随资金一起回滚。如果你的任务或锁要过一段时间才释放，请把 --deadline 调到大于这段时间。"
check.recovery.refunds-and-warnings.title: "在处理退款和强平预警期间被强制终止时，对两者都不丢失、不重复"
check.recovery.refunds-and-warnings.sends: "在 --restart-cmd 运行期间，每隔 10 ms 交替发送 IN FAILED 和强平预警；之后把每个再发一次。"
check.recovery.refunds-and-warnings.expects: "得到 2xx 的事件无需重试即生效。重试之后，每个事件都恰好生效一次。"
check.recovery.refunds-and-warnings.fix: "让每种事件都走与 SUCCESS 相同的路径。在同一个数据库事务中插入去重记录并修改余额，这样崩溃时两者要么都保留，要么都不保留。写在 Redis 中或单独事务中的标记不会随资金一起回滚。如果你的任务或锁要过一段时间才释放，请把 --deadline 调到大于这段时间。"
check.recovery.reversals-amid-kill.title: "在处理冲正期间被强制终止时，每笔划转只撤销一次"
check.recovery.reversals-amid-kill.sends: "在 --restart-cmd 运行期间，每 10 ms 同时发送一次冲正的两条通知，然后把每条再发一次。"
check.recovery.reversals-amid-kill.expects: "每条都被接受，且每笔划转恰好撤销一次。"
check.recovery.reversals-amid-kill.fix: "让冲正走与 SUCCESS 相同的路径。在同一个数据库事务中插入去重记录并修改余额，这样崩溃时两者要么都保留，要么都不保留。写在 Redis 中或单独事务中的标记不会随资金一起回滚。如果你的任务或锁要过一段时间才释放，请把 --deadline 调到大于这段时间。"
check.recovery.nonce-after-kill.title: "在强制终止后仍拒绝用过的 nonce"
check.recovery.nonce-after-kill.sends: "一个真实的事件，执行 --restart-cmd，再用第一个事件的 nonce 发送另一个事件。"
check.recovery.nonce-after-kill.expects: "对第二个请求返回非 2xx。"
check.recovery.nonce-after-kill.fix: "把用过的 nonce 存在进程退出后也不会丢失的地方，保留两倍时间戳窗口的时长：存入数据表，或用 SET NX EX 存入 Redis。"
check.recovery.outage-acknowledged.title: "在存储中断期间，不丢失任何已确认的事件"
check.recovery.outage-acknowledged.sends: "执行 --outage-cmd，发送一个 OUT SUCCESS、一个 IN FAILED、一次冲正和一条强平预警，然后执行 --recover-cmd。不做任何重试。"
check.recovery.outage-acknowledged.expects: &recovery-outage-acknowledged-expects "每个都得到非 2xx 或没有响应。如果得到了 2xx，该事件之后必须生效。"
check.recovery.outage-acknowledged.fix: &recovery-outage-acknowledged-fix "存储出错时应以 500 结束请求并回滚：只有非 2xx 才会让平台重发事件。队列中失败的任务必须保留并重新执行。如果你的任务或锁要过一段时间才释放，请把 --deadline 调到大于这段时间。"
check.recovery.outage-retried.title: "在存储恢复后，重试的事件只生效一次"
check.recovery.outage-retried.sends: "执行 --outage-cmd，发送新事件并重复一个已生效的事件，执行 --recover-cmd，然后把每个再发一次。"
check.recovery.outage-retried.expects: *recovery-kill-amid-traffic-expects
check.recovery.outage-retried.fix: &recovery-outage-retried-fix "失败时要让去重记录随资金一起回滚，并清除缓存中该事件的标记，否则重试会被当成重复。如果读不到去重记录，应返回 500，而不是跳过去重继续处理。"
check.recovery.outage-copies.title: "在存储中断期间，只要确认了事件的任一副本，就不丢失该事件"
check.recovery.outage-copies.sends: "执行 --outage-cmd，同时发出一个 OUT SUCCESS 和一个 IN FAILED 的多个副本，然后执行 --recover-cmd。不做任何重试。"
check.recovery.outage-copies.expects: "每个副本都得到非 2xx 或没有响应，除非该事件之后会生效。"
check.recovery.outage-copies.fix: &recovery-outage-copies-fix "只有第一个请求已提交后，才对副本返回 2xx。它仍在处理时，应等待它完成或返回 409。"
check.recovery.outage-after-answer.title: "存储中断前一刻确认的每个事件都会生效"
check.recovery.outage-after-answer.sends: "从即将执行 --outage-cmd 时起，每 50 ms 发送一个 OUT SUCCESS，直到有一个被拒绝；然后执行 --recover-cmd。不做任何重试。"
check.recovery.outage-after-answer.expects: "存储恢复后，每个得到 2xx 的事件都生效。"
check.recovery.outage-after-answer.fix: "队列中失败的任务必须保留并重新执行，持续时间要长于存储中断的时间。如果你的任务或锁要过一段时间才释放，请把 --deadline 调到大于这段时间。"
check.recovery.broken-user-acknowledged.title: "在写余额失败时，不丢失任何已确认的事件"
check.recovery.broken-user-acknowledged.sends: "break-user，该用户的一个 OUT SUCCESS 和一个 IN FAILED，然后 mend-user；对另一个用户同样发送一次冲正。不做任何重试。"
check.recovery.broken-user-acknowledged.expects: *recovery-outage-acknowledged-expects
check.recovery.broken-user-acknowledged.fix: *recovery-outage-acknowledged-fix
check.recovery.broken-user-retried.title: "在写余额失败之后，重试的事件只生效一次"
check.recovery.broken-user-retried.sends: "break-user，该用户的一个 OUT SUCCESS 和一个 IN FAILED，mend-user，然后把两者再发一次；对另一个用户同样发送一次冲正。"
check.recovery.broken-user-retried.expects: *recovery-kill-amid-traffic-expects
check.recovery.broken-user-retried.fix: *recovery-outage-retried-fix
check.recovery.lock-cancelled.title: "在事务中途有语句失败时，事件只生效一次"
check.recovery.lock-cancelled.sends: "各类事件，其语句在 lock-user 后面等待时被取消：取消一次，或每次尝试都取消。然后每个事件再发一次。"
check.recovery.lock-cancelled.expects: &recovery-lock-cancelled-expects "得到 2xx 的事件无需重试即生效。经过重试和一次重复投递后，每个事件恰好生效一次。"
check.recovery.lock-cancelled.fix: &recovery-lock-cancelled-fix "出现任何数据库错误后，都要回滚整个事务，然后返回 500 或从头重做整个事务。不要继续执行下一条语句，不要只重试失败的那一条，也不要把错误当作重复事件。"
check.recovery.lock-copy.title: "不确认事务随后失败的事件的副本"
check.recovery.lock-copy.sends: "一个事件，以及它在 lock-user 后面等待时发出的一个副本。然后取消它的语句。"
check.recovery.lock-copy.expects: *recovery-lock-cancelled-expects
check.recovery.lock-copy.fix: *recovery-outage-copies-fix
check.recovery.lock-next-transaction.title: "在处理过程中靠后的事务失败时，事件只生效一次"
check.recovery.lock-next-transaction.sends: "第一个事务能拿到用户行的事件。若第二个事务也请求该行，则取消它的语句。"
check.recovery.lock-next-transaction.expects: *recovery-lock-cancelled-expects
check.recovery.lock-next-transaction.fix: *recovery-kill-amid-traffic-fix
check.recovery.lock-rivals.title: "在写入资金期间收到另一个事件时，不丢失也不重复入账"
check.recovery.lock-rivals.sends: "一个事件在 lock-user 后面等待期间，发送：另一笔订单的结果、一个副本、一个强平预警、冲正的另一条通知，或相反的结果。"
check.recovery.lock-rivals.expects: *recovery-lock-cancelled-expects
check.recovery.lock-rivals.fix: "先在数据库中锁住用户的行，再读取订单和余额，并在同一个事务中写入。缓存里的锁可能在等待期间过期。"
check.recovery.lock-kept.title: "在写入需要等待数秒时，事件只生效一次"
check.recovery.lock-kept.sends: "一个 OUT SUCCESS 在 lock-user 后面等待 3 秒以上，使用 --linger 时最长一分钟。其间发送其他订单的结果和它的重试。"
check.recovery.lock-kept.expects: *recovery-lock-cancelled-expects
check.recovery.lock-kept.fix: "把超时当作普通的数据库错误：回滚并返回 500。先在数据库中锁住用户的行，再读取订单和余额，并在同一个事务中写入。缓存里的锁可能在等待期间过期。"
check.recovery.lock-deadlock.title: "在事务成为死锁的牺牲者时，事件只生效一次"
check.recovery.lock-deadlock.sends: "在 lock-user 后面等待、随后成为死锁牺牲者的事件：一次，或每次尝试都如此。然后每个事件再发一次。"
check.recovery.lock-deadlock.expects: *recovery-lock-cancelled-expects
check.recovery.lock-deadlock.fix: *recovery-lock-cancelled-fix
check.recovery.lock-disconnected.title: "在事务中途连接断开时，事件只生效一次"
check.recovery.lock-disconnected.sends: "各类事件，其数据库连接在 lock-user 后面等待时被断开。然后每个事件再发一次。"
check.recovery.lock-disconnected.expects: *recovery-lock-cancelled-expects
check.recovery.lock-disconnected.fix: "连接断开时，它的事务也随之丢失。不要让驱动或工具函数在新连接上重新执行最后一条语句。出现任何数据库错误后，都要回滚整个事务，然后返回 500 或从头重做整个事务。不要继续执行下一条语句，不要只重试失败的那一条，也不要把错误当作重复事件。"
check.recovery.lock-errors-in-loop.title: "在发起、响应或查询的事务失败时，每笔订单只入账一次"
check.recovery.lock-errors-in-loop.sends: "发起、响应或查询结果在 lock-user 后面等待的订单，随后其语句被取消或连接被断开。"
check.recovery.lock-errors-in-loop.expects: &recovery-lock-errors-in-loop-expects "余额的变动恰好等于平台实际划转的金额。"
check.recovery.lock-errors-in-loop.fix: *recovery-lock-cancelled-fix
check.recovery.lock-rivals-in-loop.title: "在发起、响应或查询写入资金期间收到 webhook 时，每笔订单只入账一次"
check.recovery.lock-rivals-in-loop.sends: "响应或查询结果在 lock-user 后面等待时收到自己 webhook 的订单；以及等待期间收到另一笔订单 webhook 的发起操作。"
check.recovery.lock-rivals-in-loop.expects: *recovery-lock-errors-in-loop-expects
check.recovery.lock-rivals-in-loop.fix: &recovery-lock-rivals-in-loop-fix "无论结果来自响应、查询还是 webhook，都在同一处结算订单：锁定其所在的行，只有订单仍在处理中才变动资金。"
check.recovery.long-fault.title: "在长时间故障中保住每个已确认的事件"
check.recovery.long-fault.sends: "使用 --linger 时：发给被 break-user 破坏的用户的事件，以及紧接 --outage-cmd 之前和期间的事件。故障持续 --linger 那么久。之后重发被拒绝的事件。"
check.recovery.long-fault.expects: "每个事件只生效一次。接收端自己的重试可以用故障时长两倍的时间。"
check.recovery.long-fault.fix: "事件已得到 2xx 的任务绝不能丢弃，因为平台不会再发送它。重试时不要限制次数或时间，并持续重连存储直到成功。"
check.transfer.unique-numbers.title: "为同一用户的每笔划转分配各自的订单号"
check.transfer.unique-numbers.sends: "为同一用户执行三次 start-transfer，每次都紧接在上一笔结算之后。"
check.transfer.unique-numbers.expects: "三个不同的 agentOrderNo，且与本次运行中其他划转的都不相同。"
check.transfer.unique-numbers.fix: &transfer-unique-numbers-fix "用 UUID 或数据库序列生成 agentOrderNo，并在调用前保存，用唯一键约束。时钟、用户 id、金额和内存中的计数器都会重复。"
check.transfer.equal-transfers.title: "对两笔相同的划转按平台实际划转的情况入账"
check.transfer.equal-transfers.sends: "为同一用户以相同金额把每种订单发起两次：一种情况是在第一笔结算之后，另一种是在它仍在处理中时。"
check.transfer.equal-transfers.expects: "使用新订单号，除非第二次发起被当作重复点击而丢弃。余额的变动恰好等于平台实际划转的金额。"
check.transfer.equal-transfers.fix: "对已有的订单号，平台会返回原订单，不变动任何资金。请用 UUID 或数据库序列生成 agentOrderNo，并在调用前保存，用唯一键约束。时钟、用户 id、金额和内存中的计数器都会重复。"
check.transfer.unique-at-once.title: "为同时发起的划转分配不同的订单号"
check.transfer.unique-at-once.sends: "同时为八个用户执行 start-transfer。其他所有检查项的调用也计算在内。"
check.transfer.unique-at-once.expects: "任意两笔划转的 agentOrderNo 都不相同。"
check.transfer.unique-at-once.fix: *transfer-unique-numbers-fix
check.transfer.unique-after-kill.title: "重启后不会重复使用订单号"
check.transfer.unique-after-kill.sends: "先执行 --restart-cmd，再执行 start-transfer，共两轮。"
check.transfer.unique-after-kill.expects: "两个不同的 agentOrderNo，且与本次运行中其他划转的都不相同。"
check.transfer.unique-after-kill.fix: *transfer-unique-numbers-fix
check.transfer.signed-afresh.title: "用新的 nonce 和当前时间为每次 API 调用正确签名"
check.transfer.signed-afresh.sends: "执行 start-transfer，分别让调用挂起和返回 HTTP 500。其他所有检查项的调用也计算在内。"
check.transfer.signed-afresh.expects: "没有调用因 sign、timestamp 或 nonce 而被拒绝。HTTP 客户端在连接断开后立即自行重发的请求不计。"
check.transfer.signed-afresh.fix: "在重试循环内部，为每次尝试重新生成 timestamp（Unix 秒）、nonce 和 sign。关闭 HTTP 客户端自带的重试，因为它会重发旧值。hookcert vectors 中有 sign 的示例。"
check.transfer.current-timestamp.title: "每次 API 调用都重新读取时钟"
check.transfer.current-timestamp.sends: "为多个用户执行 start-transfer，一秒多之后再执行一次；如果有时间戳没有变化，则执行第三次。"
check.transfer.current-timestamp.expects: "时间戳随时间递增。"
check.transfer.current-timestamp.fix: "在为调用签名时获取 timestamp，而不是在创建客户端时获取：否则五分钟后平台就会拒绝所有调用。"
check.transfer.same-environment.title: "在涉及某个订单的每次调用中都指明该订单的环境"
check.transfer.same-environment.sends: "执行 start-transfer 并断开连接，使合作方有可能再次请求。其他所有检查项的调用也计算在内。"
check.transfer.same-environment.expects: "每次查询或重发都指明创建该订单的调用所用的环境。"
check.transfer.same-environment.fix: "把环境与订单一起保存，并在 query-order 和每次重发时带上。不带环境的调用即表示 PRODUCTION。"
check.transfer.reply-and-webhook.title: "在响应和 webhook 先后告知结果时，对划转只入账一次"
check.transfer.reply-and-webhook.sends: "每个方向各有一笔响应为 SUCCESS 的划转和一笔响应为 FAILED 的划转，然后发送它们的 webhook。"
check.transfer.reply-and-webhook.expects: *recovery-lock-errors-in-loop-expects
check.transfer.reply-and-webhook.fix: *recovery-lock-rivals-in-loop-fix
check.transfer.webhook-before-reply.title: "在 webhook 先于响应到达时，对划转只入账一次"
check.transfer.webhook-before-reply.sends: "每个方向各有一个 SUCCESS 和一个 FAILED，其 webhook 在调用仍在等待响应时发出；另有一个 SUCCESS，其响应随后却是 PROCESSING。"
check.transfer.webhook-before-reply.expects: "webhook 立即或在重试时被接受。余额的变动恰好等于平台实际划转的金额。"
check.transfer.webhook-before-reply.fix: "调用前先提交订单，收到响应时再加锁重新读取。无论结果来自响应、查询还是 webhook，都在同一处结算订单：锁定其所在的行，只有订单仍在处理中才变动资金。"
check.transfer.webhook-with-reply.title: "在响应和 webhook 同时到达时，对划转只入账一次"
check.transfer.webhook-with-reply.sends: "六笔划转，其 webhook 的发出与响应相隔不超过 10 ms。"
check.transfer.webhook-with-reply.expects: *recovery-lock-errors-in-loop-expects
check.transfer.webhook-with-reply.fix: "先查状态再更新是两个步骤，另一路处理可能插在两步之间。无论结果来自响应、查询还是 webhook，都在同一处结算订单：锁定其所在的行，只有订单仍在处理中才变动资金。"
check.transfer.processing.title: "让响应为 PROCESSING 的划转保持处理中，直到收到其 webhook"
check.transfer.processing.sends: "每个方向各两笔响应为 PROCESSING 的划转。随后一笔收到 SUCCESS 的 webhook，另一笔收到 FAILED。"
check.transfer.processing.expects: "在此之前至多冻结资金。之后余额的变动恰好等于平台实际划转的金额。"
check.transfer.processing.fix: "PROCESSING 既不是成功，也不是失败。请保留订单及其冻结金额，由 webhook 或 query-order 来结算。"
check.transfer.query-and-webhook.title: "在查询和 webhook 先后告知结果时，对划转只入账一次"
check.transfer.query-and-webhook.sends: "响应为 PROCESSING、随即结束的划转。每个 webhook 都会先等待合作方的查询，等待时长为 --settle；如果合作方会轮询，则为其四倍。"
check.transfer.query-and-webhook.expects: *recovery-lock-errors-in-loop-expects
check.transfer.query-and-webhook.fix: *recovery-lock-rivals-in-loop-fix
check.transfer.dead.title: "对以 DEAD 结束的划转既不退款，也不重复发起"
check.transfer.dead.sends: "两个方向各一笔响应为 PROCESSING、随后变为 DEAD 的划转：先体现在 query-order 中，再通过 webhook 通知。"
check.transfer.dead.expects: "至多冻结资金，订单既不是 SUCCESS 也不是 FAILED，且没有新订单号。"
check.transfer.dead.fix: "无论是在查询还是 webhook 中，DEAD 都表示结果未知。请保留冻结金额，把订单留给人工处理。"
check.transfer.timeout.title: "在调用超时时只变动一次资金"
check.transfer.timeout.sends: "每个方向各有一笔成功的划转和一笔失败的划转，其调用随后挂起，直到合作方放弃，最长一分钟。webhook 稍后到达。"
check.transfer.timeout.expects: &transfer-timeout-expects "只用一个订单号，不退款，且最终余额的变动恰好等于平台实际划转的金额。"
check.transfer.timeout.fix: &transfer-timeout-fix "没有响应就意味着结果未知。请保留原订单号，让订单保持处理中；查询该订单号、重发，或等待它的 webhook。只有平台明确告知失败后，才退款或生成新订单号。"
check.transfer.dropped-connection.title: "在提交后连接断开时只变动一次资金"
check.transfer.dropped-connection.sends: "每个方向各有一笔成功的划转和一笔失败的划转，平台随后关闭其连接。webhook 稍后到达。"
check.transfer.dropped-connection.expects: *transfer-timeout-expects
check.transfer.dropped-connection.fix: *transfer-timeout-fix
check.transfer.lost-call.title: "在查询原订单号之前，不为丢失的调用生成新订单号"
check.transfer.lost-call.sends: "两个方向各一笔划转，其连接在平台提交之前关闭。"
check.transfer.lost-call.expects: "用同一订单号重发、在生成任何新订单号之前先查询，或者不再做任何事。除冻结金额外，只有平台实际划转的金额才入账。"
check.transfer.lost-call.fix: "在你这一侧，丢失的调用与已执行的调用看起来完全一样。没有响应就意味着结果未知。请保留原订单号，让订单保持处理中；查询该订单号、重发，或等待它的 webhook。只有平台明确告知失败后，才退款或生成新订单号。"
check.transfer.api-error.title: "不把 API 错误当作成功或失败"
check.transfer.api-error.sends: "两个方向的划转，平台提交后分别返回 HTTP 500、错误码 6904 和不是 JSON 的页面。webhook 稍后到达。"
check.transfer.api-error.expects: "只用一个订单号，不退款，且最终余额的变动恰好等于平台实际划转的金额。提前退款只是不建议这样做，不算未通过，因为 Java SDK 的 README 把这类错误视为失败，而 PHP SDK 的指南将其视为结果未知。如果确认 webhook 之后账目仍然有误，则本次运行未通过。"
check.transfer.api-error.fix: "每个响应都要读取 code，HTTP 200 时也一样。把 HTTP 5xx、6902、6904 和不是 JSON 的响应当作超时来处理：划转可能已经成功。请保留原订单号，让它保持处理中。"
check.transfer.webhook-during-query.title: "在 webhook 于查询尚未返回期间到达时，对划转只入账一次"
check.transfer.webhook-during-query.sends: "响应为 PROCESSING 的划转。合作方的查询被挂起，直到 webhook 得到响应，然后才返回结果，或仍返回 PROCESSING。"
check.transfer.webhook-during-query.expects: *recovery-lock-errors-in-loop-expects
check.transfer.webhook-during-query.fix: &transfer-webhook-during-query-fix "读到查询结果时，它可能已经过时。请在查询结果返回之后再锁定订单，只有订单仍在处理中才修改。无论结果来自响应、查询还是 webhook，都在同一处结算订单：锁定其所在的行，只有订单仍在处理中才变动资金。"
check.transfer.webhook-with-query.title: "在查询结果和 webhook 同时到达时，对划转只入账一次"
check.transfer.webhook-with-query.sends: "六笔划转，其 webhook 的发出与合作方查询的响应相隔不超过 10 ms。"
check.transfer.webhook-with-query.expects: *recovery-lock-errors-in-loop-expects
check.transfer.webhook-with-query.fix: "先查状态再更新是两个步骤，webhook 可能插在两步之间。无论结果来自响应、查询还是 webhook，都在同一处结算订单：锁定其所在的行，只有订单仍在处理中才变动资金。"
check.transfer.reversed-before-answer.title: "在较早的响应仍为 SUCCESS 时，让划转保持已冲正"
check.transfer.reversed-before-answer.sends: "两个方向的划转，其响应或查询结果被推迟到 webhook 已到达且划转已被冲正之后才返回。"
check.transfer.reversed-before-answer.expects: "每笔划转都保持已撤销。"
check.transfer.reversed-before-answer.fix: *transfer-webhook-during-query-fix
check.transfer.late-commit.title: "对查询返回 6109 之后才提交的划转正确入账"
check.transfer.late-commit.sends: "两个方向各一笔连接断开的划转，平台在合作方查询过它之后才提交。然后发送它的 webhook。"
check.transfer.late-commit.expects: "最终余额的变动恰好等于平台实际划转的金额。"
check.transfer.late-commit.fix: &transfer-late-commit-fix "只有 SUCCESS 和 FAILED 才是结果。遇到错误或错误码 6109 后，让订单保持处理中，稍后再查询：调用可能仍在途中。"
check.transfer.query-error.title: "不把出错的查询当作划转成功或失败"
check.transfer.query-error.sends: "两个方向上响应为 PROCESSING 的划转，其查询随后得到 HTTP 500、错误码 6904、非 JSON 的响应或连接断开。然后发送它们的 webhook。"
check.transfer.query-error.expects: *recovery-lock-errors-in-loop-expects
check.transfer.query-error.fix: *transfer-late-commit-fix
check.transfer.poller-lives-on.title: "在收到异常响应后继续轮询"
check.transfer.poller-lives-on.sends: "几笔查询得到异常响应的划转，然后是一笔暂不发送 webhook 的划转。"
check.transfer.poller-lives-on.expects: "已观察到会轮询的合作方，也要在 --deadline 内查询最后一笔。"
check.transfer.poller-lives-on.fix: "在轮询任务的循环内部，逐个订单捕获所有错误。在 Java 中，一次异常就会让 scheduleAtFixedRate 的任务永久停止。"
check.transfer.refused.title: "对被直接拒绝的划转不变动资金"
check.transfer.refused.sends: &transfer-refused-sends "以错误码 6006、6101、6102 和 102002 被拒绝的订单。"
check.transfer.refused.expects: &transfer-refused-expects "资金不变动。如果冻结金额未释放，则给出建议。"
check.transfer.refused.fix: &transfer-refused-fix "每个响应都要读取 code，HTTP 200 时也一样。返回 6006、6101、6102 或 102002 时，平台没有创建订单：请把你的订单标为失败，退还冻结的金额，不做任何入账。"
check.transfer.all-out-result.title: "对全部转出只入账一次，无论先告知金额的是响应还是 webhook"
check.transfer.all-out-result.sends: &transfer-all-out-result-sends "响应为 SUCCESS 或 FAILED 的订单，webhook 分别在响应之后、之前以及与响应同时到达。"
check.transfer.all-out-result.expects: *recovery-lock-errors-in-loop-expects
check.transfer.all-out-result.fix: "全部转出的响应和 webhook 都会给出金额。无论结果来自响应、查询还是 webhook，都在同一处结算订单：锁定其所在的行，只有订单仍在处理中才变动资金。"
check.transfer.all-out-pending.title: "对响应为 PROCESSING 的全部转出，在得到结果后才入账"
check.transfer.all-out-pending.sends: &transfer-all-out-pending-sends "响应为 PROCESSING 的订单，其结果通过 webhook、通过查询，或通过两者（两种先后顺序都有）送达。"
check.transfer.all-out-pending.expects: *recovery-lock-errors-in-loop-expects
check.transfer.all-out-pending.fix: "PROCESSING 响应中的金额不是结果。无论是查询还是 webhook，都应按随 SUCCESS 给出的金额入账。无论结果来自响应、查询还是 webhook，都在同一处结算订单：锁定其所在的行，只有订单仍在处理中才变动资金。"
check.transfer.all-out-unknown.title: "对结果未知的全部转出只变动一次资金"
check.transfer.all-out-unknown.sends: &transfer-all-out-unknown-sends "一些订单，其调用会挂起、断开、丢失、延迟提交，或得到 HTTP 500、错误码 6904 或非 JSON 的响应。"
check.transfer.all-out-unknown.expects: *transfer-timeout-expects
check.transfer.all-out-unknown.fix: *transfer-timeout-fix
check.transfer.all-out-refused.title: "对被直接拒绝的全部转出不变动资金"
check.transfer.all-out-refused.sends: *transfer-refused-sends
check.transfer.all-out-refused.expects: *transfer-refused-expects
check.transfer.all-out-refused.fix: *transfer-refused-fix
check.transfer.reverse-result.title: "对划转只撤销一次，无论先告知冲正的是响应还是 webhook"
check.transfer.reverse-result.sends: *transfer-all-out-result-sends
check.transfer.reverse-result.expects: *recovery-lock-errors-in-loop-expects
check.transfer.reverse-result.fix: "冲正的响应、查询和两个 webhook 说的都是同一笔资金变动。请锁定划转所在的行，仅在它已入账且尚未撤销时才撤销。"
check.transfer.reverse-pending.title: "只在冲正成功后才撤销划转"
check.transfer.reverse-pending.sends: *transfer-all-out-pending-sends
check.transfer.reverse-pending.expects: *recovery-lock-errors-in-loop-expects
check.transfer.reverse-pending.fix: "处于 PROCESSING 的冲正仍可能失败。只在 SUCCESS 时撤销划转，并且要持有该划转的行锁。"
check.transfer.reverse-unknown.title: "对结果未知的冲正只变动一次资金"
check.transfer.reverse-unknown.sends: *transfer-all-out-unknown-sends
check.transfer.reverse-unknown.expects: *transfer-timeout-expects
check.transfer.reverse-unknown.fix: *transfer-timeout-fix
check.transfer.reverse-refused.title: "对被直接拒绝的冲正不做任何撤销"
check.transfer.reverse-refused.sends: *transfer-refused-sends
check.transfer.reverse-refused.expects: *transfer-refused-expects
check.transfer.reverse-refused.fix: *transfer-refused-fix
check.transfer.wallet-result.title: "在响应告知结果时，对钱包划转只入账一次"
check.transfer.wallet-result.sends: "两个方向上响应为 SUCCESS 或 FAILED 的钱包划转，分别为立即响应，以及在查询已告知相同结果之后才响应。"
check.transfer.wallet-result.expects: *recovery-lock-errors-in-loop-expects
check.transfer.wallet-result.fix: "钱包划转响应中的字段是 status，而不是 orderStatus。无论结果来自响应、查询还是 webhook，都在同一处结算订单：锁定其所在的行，只有订单仍在处理中才变动资金。"
check.transfer.wallet-pending.title: "通过查询来结算响应为 PROCESSING 的钱包划转"
check.transfer.wallet-pending.sends: "两个方向上响应为 PROCESSING、稍后才结束的钱包划转。部分查询会被挂起或得到错误。不会有 webhook。"
check.transfer.wallet-pending.expects: "得到结果之前至多冻结资金。在结果产生后的 --deadline 内，余额的变动恰好等于平台实际划转的金额。"
check.transfer.wallet-pending.fix: "钱包订单没有 webhook。请从数据库取出订单轮询 wallet-transfer-status，直到每个订单变为 SUCCESS 或 FAILED，此时才在持有其行锁的情况下入账。"
check.transfer.wallet-unknown.title: "通过查询来结算结果未知的钱包划转"
check.transfer.wallet-unknown.sends: *transfer-all-out-unknown-sends
check.transfer.wallet-unknown.expects: *transfer-timeout-expects
check.transfer.wallet-unknown.fix: "钱包订单没有 webhook。没有响应或出错后，请保留原订单号，让它保持处理中，并轮询 wallet-transfer-status，直到它变为 SUCCESS 或 FAILED。"
check.transfer.wallet-refused.title: "对被直接拒绝的钱包划转不变动资金"
check.transfer.wallet-refused.sends: *transfer-refused-sends
check.transfer.wallet-refused.expects: *transfer-refused-expects
check.transfer.wallet-refused.fix: *transfer-refused-fix
check.transfer.amounts.title: "发送和入账时保留金额的每一位"
check.transfer.amounts.sends: "每种订单分别使用最小金额、用满所有小数位的金额、整数金额和很大的金额。合作方可以拒绝其中任何一个。"
check.transfer.amounts.expects: *recovery-lock-errors-in-loop-expects
check.transfer.amounts.fix: "从表单到调用再到返回，金额要始终保持为十进制数，并以普通数字字符串发送。冻结和入账的金额必须与发送的金额一致。"
check.transfer.several-at-once.title: "正确累加同一用户同时发起的多笔划转"
check.transfer.several-at-once.sends: "为两个用户各同时发起六笔划转，两个方向、两种结果都有。"
check.transfer.several-at-once.expects: *recovery-lock-errors-in-loop-expects
check.transfer.several-at-once.fix: "先读余额、调用平台、再写回余额，会丢失更新。无论是冻结还是记录结果，都请使用 UPDATE ... SET balance = balance + ?。"
check.transfer.overdraft.title: "不发起超过用户余额的 IN"
check.transfer.overdraft.sends: "一笔金额超过用户余额的 IN 划转，以及一笔同样的钱包划转。"
check.transfer.overdraft.expects: "不发起任何调用。"
check.transfer.overdraft.fix: "调用前先用一条语句预留资金：UPDATE ... SET balance = balance - ? WHERE balance >= ?。只有确实更新了一行才发起调用。"
check.transfer.overdraft-at-once.title: "在两笔 IN 合计超过用户余额时只发起其中一笔"
check.transfer.overdraft-at-once.sends: "同时发起两笔 IN 划转，每笔都超过用户余额的一半；涉及多个用户。"
check.transfer.overdraft-at-once.expects: "每个用户至多一次调用。"
check.transfer.overdraft-at-once.fix: "先查余额再更新是两个步骤。调用前先用一条语句预留资金：UPDATE ... SET balance = balance - ? WHERE balance >= ?。只有确实更新了一行才发起调用。"
check.transfer.kill-in-loop.title: "在调用或轮询期间被强制终止时，每个订单仍只入账一次"
check.transfer.kill-in-loop.sends: "一些订单，在 --restart-cmd 强制终止接收端时，其调用尚未返回、刚刚得到响应，或正在被查询。然后发送它们的 webhook。"
check.transfer.kill-in-loop.expects: &transfer-kill-in-loop-expects "webhook 被确认后，余额的变动恰好等于平台实际划转的金额。"
check.transfer.kill-in-loop.fix: &transfer-kill-in-loop-fix "调用前先提交订单及其冻结金额，并在同一个事务中记录结果和变动资金。让轮询任务从数据库获取待处理的订单，这样故障之后仍能重新找到订单。如果你的任务或锁要过一段时间才释放，请把 --deadline 调到大于这段时间。"
check.transfer.outage-in-loop.title: "在结果于存储中断期间到达时，每个订单仍只入账一次"
check.transfer.outage-in-loop.sends: "一些订单，其发起、响应、查询结果或 webhook 发生在 --outage-cmd 造成的存储中断期间。然后发送它们的 webhook。"
check.transfer.outage-in-loop.expects: *transfer-kill-in-loop-expects
check.transfer.outage-in-loop.fix: *transfer-kill-in-loop-fix
check.transfer.broken-user-in-loop.title: "在写入结果失败时，每个订单仍只入账一次"
check.transfer.broken-user-in-loop.sends: "一些订单，其发起、响应、查询结果或 webhook 发生在 break-user 与 mend-user 之间。然后发送它们的 webhook。"
check.transfer.broken-user-in-loop.expects: *transfer-kill-in-loop-expects
check.transfer.broken-user-in-loop.fix: *transfer-kill-in-loop-fix
check.transfer.slow-answers.title: "保住等待平台响应期间已入账的资金"
check.transfer.slow-answers.sends: "订单的响应或查询结果被扣住，期间该用户的另一个订单完成结算。一个 webhook 及其重试，期间对该订单的查询都被扣住。"
check.transfer.slow-answers.expects: *recovery-lock-errors-in-loop-expects
check.transfer.slow-answers.fix: "调用之前读到的数据，在响应到达时已经过时。调用之后加锁重新读取订单和余额，或者在 SQL 中对余额做加法。绝不要保存调用之前加载的行。"
check.transfer.writers-at-once.title: "发起、响应、查询结果和 webhook 同时作用于一个用户时不丢失更新"
check.transfer.writers-at-once.sends: "对四个用户中的每一个，在几毫秒内：一次发起、另一个订单的响应、一次查询的结果、其他订单的 webhook，以及一条强平预警。"
check.transfer.writers-at-once.expects: *recovery-lock-errors-in-loop-expects
check.transfer.writers-at-once.fix: "所有写余额的代码都必须使用同一把锁：发起、响应处理、轮询任务和 webhook。锁住用户所在的行，或在每一处都使用 UPDATE ... SET balance = balance + ?。"
check.transfer.webhook-during-call.title: "在针对某用户的调用未结束时，仍能响应该用户的 webhook"
check.transfer.webhook-during-call.sends: "一笔响应被扣住的划转。期间发送另一个用户的一个结果，以及同一用户的一个结果。"
check.transfer.webhook-during-call.expects: "如果另一个用户的事件得到了响应，同一用户的事件也应在 --timeout 内得到响应。"
check.transfer.webhook-during-call.fix: "先提交订单和冻结金额，然后再调用平台。调用期间不要保持任何事务或锁：平台一慢，该用户的所有事件都会被阻塞。"
check.transfer.long-wait.title: "等待很久才得到结果的订单也能完成结算"
check.transfer.long-wait.sends: "使用 --linger 时：在这么长时间里一直处于 PROCESSING、或查询全部得到 HTTP 500 的划转和钱包划转。之后给出它们的结果。"
check.transfer.long-wait.expects: "余额的变动与平台实际划转的金额完全一致。轮询任务可以用已等待时长两倍的时间。"
check.transfer.long-wait.fix: "超时和错误都不是结果。保留订单及其冻结金额，不限次数地持续查询，直到平台返回 SUCCESS 或 FAILED。"
