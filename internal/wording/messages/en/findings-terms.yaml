# Findings about what the platform's SDK does, or what a partner may have agreed with the platform.
cause.body-decoded: "The body is decoded before its signature is checked, as the Java SDK's verify() does"
fix.body-decoded: "Decoding turns each byte that is not UTF-8 into U+FFFD, so two bodies can have one signature. The Java SDK's verify() decodes the body even if you give it bytes. Before you call it, refuse a body that is not valid UTF-8. In your own code, compute the HMAC over the bytes."
setting.nonce-accepted: "If you have agreed with the platform to keep no nonces, run with --nonce-policy replay."
setting.stale-accepted: "If you have agreed on a longer window, pass it with --window."
