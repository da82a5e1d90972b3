package healprobe

import (
	"io/fs"
	"os"
	"path/filepath"
)

// arrange sets up a case's variables and folder, and gives the function that takes them down.
func (ex *executor) arrange(each *plan) func() {
	for name, content := range each.Variables {
		if os.Unsetenv(name); content != nil {
			os.Setenv(name, *content)
		}
	}
	if each.HasFolder {
		os.MkdirAll(ex.Folder, 0o700)
	}
	for name, content := range each.Files {
		os.WriteFile(filepath.Join(ex.Folder, name), []byte(content), 0o600)
	}
	return func() {
		for name := range each.Variables {
			os.Unsetenv(name)
		}
		if each.HasFolder {
			os.RemoveAll(ex.Folder)
		}
	}
}

// changedFiles has null for a file that was removed.
func (ex *executor) changedFiles(each *plan) (files []field) {
	if !each.HasFolder {
		return nil
	}
	filepath.WalkDir(ex.Folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			name, _ := filepath.Rel(ex.Folder, path)
			content, _ := os.ReadFile(path)
			if given, ok := each.Files[name]; !ok || given != string(content) {
				files = append(files, field{name, text(string(content))})
			}
		}
		return nil
	})
	for name := range each.Files {
		if _, err := os.Stat(filepath.Join(ex.Folder, name)); err != nil {
			files = append(files, field{name, null})
		}
	}
	return files
}
