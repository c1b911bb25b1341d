database-options-dropped: "%s 的地址中带有 hookcert 不使用的选项：%s。"
relay-log: "中继背后的日志"
relay-log-partial: "中继未能搜索日志的全部新增内容"
relay-order-unsearched: "中继只在日志中搜索它能确认属于自己用户的订单，而这些订单它无法确认"
