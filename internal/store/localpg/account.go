package localpg

import (
	"errors"
	"io/fs"
	"os"
	"os/user"
	"path/filepath"
	"strconv"
	"syscall"
)

// account is the user that Postgres runs as. The zero value is the current user.
type account struct {
	switches bool // We are root, which Postgres refuses to be.
	uid, gid uint32
}

// nobodyID serves where the user database has none of the names tried.
const nobodyID = 65534

// chooseAccount keeps to whoever owns the first of the folders that root does not.
func chooseAccount(folders ...string) (account, error) {
	if os.Geteuid() != 0 {
		return account{}, nil
	}
	for _, folder := range folders {
		if owner, ok := ownerOf(folder); ok && owner.uid != 0 {
			return owner, nil
		}
	}
	for _, name := range []string{"mergedex", "postgres", "_postgres", "nobody"} {
		found, err := user.Lookup(name)
		if err != nil || found.Uid == "0" {
			continue
		}
		// Signed, because nobody is -2 on macOS.
		uid, uidErr := strconv.ParseInt(found.Uid, 10, 64)
		gid, gidErr := strconv.ParseInt(found.Gid, 10, 64)
		return account{switches: true, uid: uint32(uid), gid: uint32(gid)}, errors.Join(uidErr, gidErr)
	}
	return account{switches: true, uid: nobodyID, gid: nobodyID}, nil
}

func ownerOf(path string) (account, bool) {
	info, err := os.Stat(path)
	if err != nil {
		return account{}, false
	}
	stat, ok := info.Sys().(*syscall.Stat_t)
	if !ok {
		return account{}, false
	}
	return account{switches: true, uid: stat.Uid, gid: stat.Gid}, true
}

// processAttributes puts Postgres in a session of its own: it outlives the command that started
// it if others still use it, and must not see that terminal's Ctrl-C.
func (a account) processAttributes() *syscall.SysProcAttr {
	attributes := &syscall.SysProcAttr{Setsid: true}
	if a.switches {
		attributes.Credential = &syscall.Credential{Uid: a.uid, Gid: a.gid}
	}
	return attributes
}

// barrier returns the outermost folder on the way to path that the account may not enter, if any.
func (a account) barrier(path string) (outermost string) {
	if !a.switches {
		return ""
	}
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil {
		resolved = path
	}
	for _, folder := range []string{resolved, path} {
		for ; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
			if !a.mayEnter(folder) {
				outermost = folder
			}
		}
	}
	return outermost
}

func (a account) mayEnter(folder string) bool {
	info, err := os.Stat(folder)
	owner, ok := ownerOf(folder)
	switch {
	case err != nil || !ok:
		return false
	case owner.uid == a.uid:
		return info.Mode()&0o100 != 0
	case owner.gid == a.gid:
		return info.Mode()&0o010 != 0
	}
	return info.Mode()&0o001 != 0
}

// adopt gives a cluster's folder the owner and mode that Postgres insists on, which a copy loses.
func (a account) adopt(folder string) error {
	owner, _ := ownerOf(folder)
	foreign := a.switches && owner.uid != a.uid
	if info, err := os.Stat(folder); err != nil || !foreign && info.Mode().Perm() == 0o700 {
		return err
	}
	// By way of the parent, so that root follows no link out of another user's folder.
	parent, err := os.OpenRoot(filepath.Dir(folder))
	if err != nil {
		return err
	}
	defer parent.Close()
	root, err := parent.OpenRoot(filepath.Base(folder))
	if err != nil {
		return err
	}
	defer root.Close()
	if foreign {
		give := func(path string, _ fs.DirEntry, err error) error {
			if err != nil || path == "." {
				return err
			}
			return root.Lchown(path, int(a.uid), int(a.gid))
		}
		if err := fs.WalkDir(root.FS(), ".", give); err != nil {
			return err
		}
		// Last, so that an interrupted walk is done again.
		if err := root.Lchown(".", int(a.uid), int(a.gid)); err != nil {
			return err
		}
	}
	return root.Chmod(".", 0o700)
}
