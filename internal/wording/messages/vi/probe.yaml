database-options-dropped: "Địa chỉ của %s có các tùy chọn mà hookcert không dùng: %s."
relay-log: "log phía sau relay"
relay-log-partial: "relay không dò tìm được hết phần log ghi thêm"
relay-order-unsearched: "relay chỉ dò tìm trong log những lệnh mà nó xác định được là thuộc người dùng của nó, còn các lệnh này thì nó không xác định được"
