package localpg

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// BinVariable names the environment variable that holds the folder of the Postgres programs.
// When it is set, no other folder is searched.
const BinVariable = "MERGEDEX_POSTGRES_BIN"

const oldestMajor = 14

const installAdvice = `Install it with one of
  sudo apt-get install postgresql
  brew install postgresql@17
  conda install -c conda-forge postgresql
or name the folder that holds initdb and postgres in ` + BinVariable + `, or use a running server with --database-url`

// installation is a folder that holds initdb and postgres.
type installation struct {
	bin   string
	major int
}

// Bin returns the folder of the programs that a new cluster would use. pg_dump and psql usually lie there too.
func Bin(ctx context.Context) (string, error) {
	who, err := chooseAccount()
	if err != nil {
		return "", err
	}
	found, err := newestInstallation(ctx, who)
	return found.bin, err
}

func newestInstallation(ctx context.Context, who account) (installation, error) {
	found, passedOver := installations(ctx, who)
	if len(found) == 0 {
		if err := ctx.Err(); err != nil {
			return installation{}, err
		}
		return installation{}, fmt.Errorf("mergedex needs Postgres %d or later, and found none%s.\n%s", oldestMajor,
			passedOver, installAdvice)
	}
	return slices.MaxFunc(found, func(a, b installation) int { return a.major - b.major }), nil
}

// installationFor finds the programs of the major version that made a cluster; no other can open it.
func installationFor(ctx context.Context, who account, dataDir string) (installation, error) {
	version, err := os.ReadFile(filepath.Join(dataDir, "PG_VERSION"))
	if err != nil {
		return installation{}, err
	}
	want := strings.TrimSpace(string(version))
	found, passedOver := installations(ctx, who)
	var have []string
	for _, candidate := range found {
		if strconv.Itoa(candidate.major) == want {
			return candidate, nil
		}
		have = append(have, fmt.Sprintf("%d in %s", candidate.major, candidate.bin))
	}
	if err := ctx.Err(); err != nil {
		return installation{}, err
	}
	if len(have) == 0 {
		have = []string{"none"}
	}
	return installation{}, fmt.Errorf(
		`the private database in %[1]s was made by Postgres %[2]s, and this machine has %[3]s%[4]s.
Nothing was changed. Do one of these:
  install Postgres %[2]s beside it (mergedex finds it, or set %[5]s to its bin folder), after which
    pg_dump can also carry the data to a newer version, as docs/operations.md shows;
  or move %[1]s away and ingest again, which gives the same links`,
		filepath.Dir(dataDir), want, strings.Join(have, ", "), passedOver, BinVariable)
}

var majorVersion = regexp.MustCompile(`\(PostgreSQL\) (\d+)`)

// installations returns the usable installations, and a remark on those that are not.
func installations(ctx context.Context, who account) (found []installation, passedOver string) {
	var remarks []string
	seen := map[string]bool{}
	for _, folder := range searchFolders() {
		// The real folder, not a link to one program, also holds the others.
		program, err := filepath.EvalSymlinks(filepath.Join(folder, "postgres"))
		if err != nil || seen[program] || !filepath.IsAbs(program) {
			continue
		}
		seen[program] = true
		bin := filepath.Dir(program)
		if _, err := os.Stat(filepath.Join(bin, "initdb")); err != nil {
			continue
		}
		if closed := who.barrier(bin); closed != "" {
			remarks = append(remarks, fmt.Sprintf("%s cannot be used, "+
				"since Postgres does not run as root and other users may not enter %s", bin, closed))
			continue
		}
		cmd := exec.CommandContext(ctx, program, "--version")
		cmd.Dir, cmd.Env, cmd.SysProcAttr = "/", environment(), who.processAttributes()
		output, err := cmd.Output()
		match := majorVersion.FindSubmatch(output)
		if match == nil {
			remarks = append(remarks, fmt.Sprintf("%s does not tell its version: %v", program, err))
			continue
		}
		major, _ := strconv.Atoi(string(match[1]))
		if major < oldestMajor {
			remarks = append(remarks, fmt.Sprintf("%s is version %d", bin, major))
			continue
		}
		found = append(found, installation{bin: bin, major: major})
	}
	if folder := os.Getenv(BinVariable); folder != "" {
		remarks = append(remarks, fmt.Sprintf("only %s was searched, as %s says", folder, BinVariable))
	}
	if len(remarks) > 0 {
		passedOver = " (" + strings.Join(remarks, "; ") + ")"
	}
	return found, passedOver
}

// searchFolders must cover every place where .ci/setup finds or installs Postgres.
func searchFolders() []string {
	if folder := os.Getenv(BinVariable); folder != "" {
		if absolute, err := filepath.Abs(folder); err == nil {
			folder = absolute
		}
		return []string{folder}
	}
	folders := filepath.SplitList(os.Getenv("PATH"))
	if prefix := os.Getenv("CONDA_PREFIX"); prefix != "" {
		folders = append(folders, filepath.Join(prefix, "bin"))
	}
	if home, err := os.UserHomeDir(); err == nil {
		folders = append(folders, filepath.Join(home, ".local/opt/mergedex/postgresql/bin"))
	}
	for _, pattern := range []string{
		"/opt/mergedex/postgresql/bin",
		"/usr/lib/postgresql/*/bin",
		"/usr/pgsql-*/bin",
		"/usr/libexec/postgresql*",
		"/usr/local/pgsql/bin",
		"/opt/homebrew/opt/postgresql*/bin",
		"/usr/local/opt/postgresql*/bin",
		"/home/linuxbrew/.linuxbrew/opt/postgresql*/bin",
		"/Applications/Postgres.app/Contents/Versions/*/bin",
	} {
		matches, _ := filepath.Glob(pattern)
		folders = append(folders, matches...)
	}
	return folders
}

// environment holds nothing of ours: PG* variables would redirect Postgres, and tokens are not its business.
func environment() []string {
	env := []string{"LC_ALL=C", "TZ=UTC"}
	for _, name := range []string{"PATH", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"} {
		if value, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+value)
		}
	}
	return env
}
