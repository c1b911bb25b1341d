package simulator

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"
)

// SigningMistakes lists the usual wrong ways to sign a delivery. Each Says completes
// "the request was ...". A receiver that accepts one of them, and not the right signature, makes that mistake.
func SigningMistakes() []Tweak {
	return []Tweak{
		Signature("signed in base64 instead of hex", func(right string) string {
			digest, _ := hex.DecodeString(right)
			return base64.StdEncoding.EncodeToString(digest)
		}),
		Signature("signed in upper-case hex", strings.ToUpper),
		Signature(`signed with "sha256=" before the hex digits`, func(right string) string { return "sha256=" + right }),
		signedOver("with a dot between timestamp, nonce and body", "T.N.B"),
		signedOver("with a newline between timestamp, nonce and body", "T\nN\nB"),
		signedOver("with a colon between timestamp, nonce and body", "T:N:B"),
		signedOver("with a bar between timestamp, nonce and body", "T|N|B"),
		signedOver("with an ampersand between timestamp, nonce and body", "T&N&B"),
		signedOver("with a plus sign between timestamp, nonce and body", "T+N+B"),
		signedOver("with a blank between timestamp, nonce and body", "T N B"),
		signedOver("in the order nonce, timestamp, body", "NTB"),
		signedOver("in the order body, timestamp, nonce", "BTN"),
		signedOver("in the order body, nonce, timestamp", "BNT"),
		signedOver("in the order timestamp, body, nonce", "TBN"),
		signedOver("in the order nonce, body, timestamp", "NBT"),
		signedOver("over the body alone", "B"),
		signedOver("over timestamp and body, without the nonce", "TB"),
		signedOver("over timestamp, a dot and the body, without the nonce", "T.B"),
		signedOver("over timestamp and nonce, without the body", "TN"),
		hashedOver("with plain SHA-256 and no secret", "TNB"),
		hashedOver("with plain SHA-256 over the secret and the text, instead of HMAC", "STNB"),
		hashedOver("with plain SHA-256 over the text and the secret, instead of HMAC", "TNBS"),
		mistake("with HMAC-SHA512", func(r Request, secret string) string {
			mac := hmac.New(sha512.New, []byte(secret))
			mac.Write(r.arranged("TNB", secret))
			return hex.EncodeToString(mac.Sum(nil))
		}),
		mistake("with the key and the text swapped", func(r Request, secret string) string {
			return Sign(string(r.arranged("TNB", secret)), "", "", []byte(secret))
		}),
		keyedWith("an empty secret", func(string) string { return "" }),
		keyedWith("a newline after the secret", func(secret string) string { return secret + "\n" }),
		keyedWith("a carriage return after the secret", func(secret string) string { return secret + "\r" }),
		keyedWith("a Windows line end after the secret", func(secret string) string { return secret + "\r\n" }),
		keyedWith("quotes around the secret", func(secret string) string { return `"` + secret + `"` }),
		// Lenient decoders keep what they read before the first bad character, as these two do.
		keyedWith("the secret decoded from hex", func(secret string) string {
			key, _ := hex.DecodeString(secret)
			return string(key)
		}),
		keyedWith("the secret decoded from base64", func(secret string) string {
			key, _ := base64.RawStdEncoding.DecodeString(strings.TrimRight(secret, "="))
			return string(key)
		}),
	}
}

// ExplainSignature names the usual mistake that gives the request's signature, in words that complete
// "the request was ...". It returns "" if the signature is right or no known mistake gives it.
func ExplainSignature(secret string, r Request) string {
	given := strings.TrimSpace(r.Signature)
	r.Signature = r.RightSignature(secret)
	if given == r.Signature {
		return ""
	}
	for _, tweak := range append(SigningMistakes(), bodyMistakes()...) {
		tried := r
		tweak.After(&tried, secret)
		if given == tried.Signature || strings.ToLower(given) == tried.Signature && tried.Signature != r.Signature {
			return tweak.Says
		}
	}
	return ""
}

// bodyMistakes are changes to a body between signing and verifying. They often leave a body as it is,
// so they explain a signature but make no forgery.
func bodyMistakes() []Tweak {
	var mistakes []Tweak
	add := func(says string, change func(body []byte) []byte) {
		mistakes = append(mistakes, mistake("over "+says, func(r Request, secret string) string {
			return Sign(secret, r.Timestamp, r.Nonce, change(r.Body))
		}))
	}
	add("this body without the white space around it", bytes.TrimSpace)
	add("this body with a final newline", func(body []byte) []byte { return append(bytes.Clone(body), '\n') })
	add("this body without its byte order mark", func(body []byte) []byte { return bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\ufeff"))) })
	add("this body with other line ends", func(body []byte) []byte {
		if bytes.Contains(body, []byte("\r\n")) {
			return bytes.ReplaceAll(body, []byte("\r\n"), []byte("\n"))
		}
		return bytes.ReplaceAll(body, []byte("\n"), []byte("\r\n"))
	})
	const reserialised = "the same JSON in another spelling, so one side parsed the body and wrote it out again"
	for _, indent := range []string{"", "  ", "    ", "\t"} {
		for _, escape := range []Escape{"", EscapeNonASCII, EscapeHTML} {
			add(reserialised, func(body []byte) []byte {
				if !json.Valid(body) {
					return body
				}
				return Style{Indent: indent, Escape: escape}.appendValue(nil, valueOf(gjson.ParseBytes(body), 0), 0)
			})
		}
	}
	add(reserialised+" with sorted keys", func(body []byte) []byte {
		var fields map[string]json.RawMessage
		if json.Unmarshal(body, &fields) != nil {
			return body
		}
		sorted, _ := json.Marshal(fields)
		return sorted
	})
	return mistakes
}

func mistake(says string, sign func(r Request, secret string) string) Tweak {
	return Tweak{Says: "signed " + says, After: func(r *Request, secret string) { r.Signature = sign(*r, secret) }}
}

func signedOver(says, layout string) Tweak {
	return mistake(says, func(r Request, secret string) string { return Sign(secret, "", "", r.arranged(layout, secret)) })
}

func hashedOver(says, layout string) Tweak {
	return mistake(says, func(r Request, secret string) string {
		digest := sha256.Sum256(r.arranged(layout, secret))
		return hex.EncodeToString(digest[:])
	})
}

func keyedWith(says string, key func(secret string) string) Tweak {
	return mistake("with "+says, func(r Request, secret string) string { return r.RightSignature(key(secret)) })
}

// arranged fills a layout in which T, N, B and S stand for timestamp, nonce, body and secret.
func (r Request) arranged(layout, secret string) []byte {
	return []byte(strings.NewReplacer("T", r.Timestamp, "N", r.Nonce, "B", string(r.Body), "S", secret).Replace(layout))
}

// valueOf turns parsed JSON into a Field's value. What lies deeper than any event's fields is kept as it is.
func valueOf(parsed gjson.Result, depth int) any {
	switch {
	case parsed.Type == gjson.String:
		return parsed.Str
	case parsed.IsObject() && depth < 4:
		var object Object
		for name, value := range parsed.ForEach {
			object = append(object, Field{name.Str, valueOf(value, depth+1)})
		}
		return object
	default:
		return Raw(parsed.Raw)
	}
}
