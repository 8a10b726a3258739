package mapimage

import (
	"image"
	"iter"
	"slices"
)

// bucketSide is the side length, in pixels, of a collisionIndex bucket.
const bucketSide = 128

// collisionIndex is a uniform grid of the occupied rectangles in an area.
type collisionIndex struct {
	area        image.Rectangle
	columnCount int
	buckets     [][]image.Rectangle
}

func newCollisionIndex(area image.Rectangle) collisionIndex {
	columnCount, rowCount := area.Dx()/bucketSide+1, area.Dy()/bucketSide+1
	return collisionIndex{area, columnCount, make([][]image.Rectangle, columnCount*rowCount)}
}

func (c *collisionIndex) listBuckets(r image.Rectangle) iter.Seq[int] {
	r = r.Intersect(c.area)
	return func(yield func(int) bool) {
		for y := r.Min.Y / bucketSide; y <= r.Max.Y/bucketSide; y++ {
			for x := r.Min.X / bucketSide; x <= r.Max.X/bucketSide; x++ {
				if !yield(y*c.columnCount + x) {
					return
				}
			}
		}
	}
}

func (c *collisionIndex) addRectangle(r image.Rectangle) {
	for i := range c.listBuckets(r) {
		c.buckets[i] = append(c.buckets[i], r)
	}
}

// isFree reports whether r is inside the area and overlaps no occupied rectangle.
func (c *collisionIndex) isFree(r image.Rectangle) bool {
	for i := range c.listBuckets(r) {
		if slices.ContainsFunc(c.buckets[i], r.Overlaps) {
			return false
		}
	}
	return r.In(c.area)
}
