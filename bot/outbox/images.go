package outbox

import (
	"context"

	"trackless/bot/errorlog"
	"trackless/bot/message"
	"trackless/bot/render"
	"trackless/bot/render/mapimage"
	"trackless/engine/panicerror"
	"trackless/engine/playerview"
)

func (d *delivery) preparePrivate() message.Message {
	m := d.Private
	if d.TrueMap != nil {
		d.attachImage(m, d.TrueMap.Scene, func() (mapimage.Image, error) { return d.renderer.DrawTrueMap(*d.TrueMap) })
	}
	if d.Post == nil {
		d.attachChart(m)
	}
	m.TruncateToLimits()
	return *m
}

func (d *delivery) preparePost() message.Message {
	d.attachChart(d.Post)
	d.Post.TruncateToLimits()
	return *d.Post
}

func (d *delivery) attachChart(m *message.Message) {
	if d.Chart != nil && m.Image == nil {
		d.attachImage(m, d.Chart.Scene, func() (mapimage.Image, error) { return d.renderer.DrawChart(*d.Chart) })
	}
}

// attachImage leaves m without an image if drawing fails, because the action is committed and its text must go out.
func (d *delivery) attachImage(m *message.Message, scene playerview.Scene, draw func() (mapimage.Image, error)) {
	_ = d.imageSlots.Acquire(context.Background(), 1) // It fails only when its context ends.
	defer d.imageSlots.Release(1)
	var err error
	defer func() {
		if value := recover(); value != nil {
			err = panicerror.FromRecovered(value)
		}
		if err != nil {
			m.Footer = render.TextImageFailed + errorlog.Write(d.Log, "cannot draw an image", "error", err)
		}
	}()
	image, err := draw()
	if err == nil {
		render.AttachImage(m, scene, image)
	}
}
