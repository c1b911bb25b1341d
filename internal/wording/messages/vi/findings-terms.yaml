cause.body-decoded: "Body bị decode trước khi xác minh chữ ký, giống như verify() của Java SDK"
fix.body-decoded: "Việc decode biến mỗi byte không phải UTF-8 thành U+FFFD, nên hai body có thể có cùng một chữ ký. verify() của Java SDK decode body ngay cả khi bạn truyền vào các byte. Trước khi gọi nó, hãy từ chối body không phải UTF-8 hợp lệ. Trong code tự viết, hãy tính HMAC trên chính các byte."
setting.nonce-accepted: "Nếu bạn đã thỏa thuận với nền tảng là không lưu nonce, hãy chạy với --nonce-policy replay."
setting.stale-accepted: "Nếu đã thỏa thuận một cửa sổ thời gian dài hơn, hãy truyền nó bằng --window."
