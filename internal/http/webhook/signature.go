package webhook

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"strings"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

// authentic reports whether any of the forges' proofs shows that the sender knows the secret.
func authentic(secret string, header http.Header, signed []byte) bool {
	// GitLab's secret token is the secret itself. Hashes are compared so that the time does not tell its length.
	token, wanted := sha256.Sum256([]byte(header.Get("X-Gitlab-Token"))), sha256.Sum256([]byte(secret))
	if hmac.Equal(token[:], wanted[:]) {
		return true
	}
	// GitLab's signing token follows Standard Webhooks.
	if signer, err := standardwebhooks.NewWebhook(secret); err == nil && signer.Verify(signed, header) == nil {
		return true
	}
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write(signed)
	for _, name := range []string{"X-Hub-Signature-256", "X-Gitea-Signature", "X-Forgejo-Signature"} {
		signature, err := hex.DecodeString(strings.TrimPrefix(header.Get(name), "sha256="))
		if err == nil && hmac.Equal(signature, mac.Sum(nil)) {
			return true
		}
	}
	return false
}
