package discordtest

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"time"
)

// Upload is a file that can be passed to an attachment option, by its id or name.
type Upload struct {
	ID, Name string
	// URL is on the fake server's own host and port.
	URL string

	server  *Server
	data    []byte
	expired bool
}

// AddUpload serves a file from loopback. If two uploads have the same name, an option resolves to the later one.
func (s *Server) AddUpload(name string, data []byte) *Upload {
	s.mu.Lock()
	defer s.mu.Unlock()
	u := &Upload{ID: s.newEventID(), Name: name, server: s, data: data}
	now := time.Now()
	u.URL = fmt.Sprintf("http://%s/attachments/%s/%s?ex=%x&is=%x&hm=0",
		s.addr, u.ID, url.PathEscape(name), now.Add(24*time.Hour).Unix(), now.Unix())
	s.uploads = append(s.uploads, u)
	return u
}

// Expire makes the file's URL respond with 404.
func (u *Upload) Expire() {
	u.server.mu.Lock()
	defer u.server.mu.Unlock()
	u.expired = true
}

func (u *Upload) toPayload() object {
	return object{
		"id": u.ID, "filename": u.Name, "size": len(u.data), "url": u.URL, "proxy_url": u.URL,
		"content_type": http.DetectContentType(u.data), "ephemeral": true,
	}
}

func (s *Server) serveUpload(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	n := slices.IndexFunc(s.uploads, func(u *Upload) bool { return u.ID == r.PathValue("id") && !u.expired })
	uploads := s.uploads
	s.mu.Unlock()
	if n < 0 {
		http.Error(w, "This content is no longer available.", http.StatusNotFound)
		return
	}
	_, _ = w.Write(uploads[n].data) // The client may abort an oversized download.
}
