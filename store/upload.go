package store

import (
	"bytes"
	"slices"
)

const uploadPartBytes = chunkWeight * bytesPerWeight

// SaveUpload keeps a map file that waits for confirmation, in place of any earlier one, and returns its id.
func (w *WorldHandle) SaveUpload(content []byte) int64 {
	w.DeleteUpload()
	id := w.tx.store.ids.upload.Add(1)
	w.tx.exec("INSERT INTO upload (id, world, content) VALUES (?, ?, x'')", id, w.ID)
	for part := range slices.Chunk(content, uploadPartBytes) {
		w.tx.exec("INSERT INTO upload_part (upload, content) VALUES (?, ?)", id, part)
	}
	return id
}

// LoadUpload returns the map file with id, which is empty if this world no longer has it.
func (w *WorldHandle) LoadUpload(id int64) []byte {
	return bytes.Join(w.tx.queryColumn[[]byte](`SELECT part.content FROM upload
		JOIN upload_part AS part ON upload = upload.id WHERE upload.id = ? AND world = ? ORDER BY part.id`, id, w.ID), nil)
}

// DeleteUpload deletes the map file that waits in the world.
func (w *WorldHandle) DeleteUpload() { w.tx.deleteUploads("world = ?", w.ID) }

func (tx *Tx) deleteUploads(condition string, args ...any) {
	tx.deleteRows(rowGroup{"upload_part", "id", 1}, "upload IN (SELECT id FROM upload WHERE "+condition+")", args...)
	tx.deleteRows(rowGroup{"upload", "id", chunkWeight}, condition, args...)
}
