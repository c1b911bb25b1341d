cause.body-decoded: "请求体在验签之前被解码，Java SDK 的 verify() 就是这样做的"
fix.body-decoded: "解码会把每个不符合 UTF-8 的字节变成 U+FFFD，于是两个请求体可以有同一个签名。即使传入的是字节，Java SDK 的 verify() 也会先解码。请在调用它之前，拒绝不是合法 UTF-8 的请求体。如果是自己写的代码，请直接对字节计算 HMAC。"
setting.nonce-accepted: "如果你已与平台约定不保存 nonce，请加上 --nonce-policy replay 运行。"
setting.stale-accepted: "如果已约定更长的时间窗口，请用 --window 传入。"
