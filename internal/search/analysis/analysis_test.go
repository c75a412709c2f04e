package analysis

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"
)

// shown writes tokens with what joins each word to the last, and a slash before a part.
func shown(text string) string {
	var out strings.Builder
	for _, token := range Split(nil, text) {
		out.WriteString([]string{" ", ".", "-", " --", " _", "_", "/", "/"}[token.Joint] + NewTerm(token.Text).Word)
	}
	return strings.TrimSpace(out.String())
}

func TestSplit(t *testing.T) {
	for text, want := range map[string]string{
		"EnsureLoadBalancer()":       "ensureloadbalancer/ensure/load/balancer",
		"HTTPServer getPodIPs":       "httpserver/http/server getpodips/get/pod/ips",
		"k8s E2E v1beta IPv6 etcd3":  "k8s e2e v1beta ipv6/ipv/6 etcd3/etcd/3",
		"E2ETest ipv4Addr":           "e2etest/e2e/test ipv4addr/ipv/4/addr",
		"--cgroup-parent max_surge":  "--cgroup-parent max_surge",
		"v1.9.1 1.9 v1.Pod v2":       "1.9.1 1.9 v1.pod v2",
		"doesn't x'y 'quoted'":       "doesnt x.y quoted",
		"Café cafe\u0301 Straße ﬁle": "cafe cafe strasse file",
		"修复pod调度 ｶﾞ":                 "修.复.pod.调.度 ガ",
		"__init__ a._b c__d e_ f--g": "_init a _b c_d e f.g",
		"⚠️ 🐛Fix → │ 👍🏽":             "⚠ 🐛 fix 👍",
		" \x00 \xff - ":              "",
	} {
		if got := shown(text); got != want {
			t.Errorf("%q splits as %q, want %q", text, got, want)
		}
	}
}

func TestFormsShareAStem(t *testing.T) {
	for _, family := range [][]string{
		{"drain", "drains", "drained", "draining"}, {"pvc", "pvcs"}, {"policy", "policies"},
		{"schedule", "schedules", "scheduled", "scheduling", "scheduler", "schedulers"},
		{"configure", "configured", "configuration", "configurations", "configurable"},
	} {
		for _, word := range family {
			if term := NewTerm(word); term.Stem != NewTerm(family[0]).Stem || term.Word != word {
				t.Errorf("%s should share only its stem with %v", word, family)
			}
		}
	}
	if NewTerm("dns").Stem != "dns" {
		t.Error("dns is no plural")
	}
}

func checkSplit(t *testing.T, text string) {
	t.Helper()
	var word Token
	for _, token := range Split(nil, text) {
		inPlace := token.Start >= word.End
		if token.Joint.IsPart() {
			inPlace = token.Start >= word.Start && token.End <= word.End
		} else {
			word = token
		}
		term := NewTerm(token.Text)
		if !inPlace || !strings.HasSuffix(text[token.Start:token.End], token.Text) || term.Word == "" || term.Stem == "" {
			t.Fatalf("%q has the token %+v, %+v", text, token, term)
		}
	}
}

func TestTokensLieInOrderAndAreNeverEmpty(t *testing.T) {
	texts := rapid.OneOf(rapid.String(), rapid.StringOf(rapid.RuneFrom([]rune("aAbBsSv19 .'’-_🐛é\u0301调ｶﾞͺ"))))
	for seed := range 5000 {
		checkSplit(t, texts.Example(seed))
	}
}

func FuzzSplit(f *testing.F) {
	f.Add("syncPod's v1.9 调度 café")
	f.Fuzz(checkSplit)
}

func TestVocabularyFileSavedAnyWay(t *testing.T) {
	const plain = "# Ours\nwq, work queue # A remark\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	for _, text := range []string{plain, "\ufeff" + plain, strings.ReplaceAll(plain, "\n", "\r\n"), wide} {
		v, err := NewVocabulary([]byte(text))
		if err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		long, short := v.Others(NewTerm("WQ")), v.Others(NewTerm("WorkQueues"))
		if len(long) != 1 || Join(long[0]).Word != "workqueue" || len(short) != 1 || short[0][0].Word != "wq" ||
			v.Others(NewTerm("pvc")) == nil {
			t.Errorf("%q gives %v and %v", text, long, short)
		}
	}
	for text, want := range map[string]string{"a, b\nwq work queue": "line 2", "\x00\xff": "not UTF-8"} {
		if _, err := NewVocabulary([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %q", text, err, want)
		}
	}
}
