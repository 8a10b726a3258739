package campaignfile

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	jsonv1 "encoding/json"
	"encoding/json/v2"
	"errors"
	"fmt"

	"trackless/engine/format/decompress"
	"trackless/engine/model"
)

const (
	campaignFormat = "trackless-campaign"
	// campaignVersion rises when a migration changes a table that campaigns carry. Columns that an older file lacks
	// take their defaults.
	campaignVersion = 2
	// MaxBytes is the most that a campaign file may unpack to.
	MaxBytes = 128 << 20
	// maxCampaignRows bounds the time that an import takes. A campaign with this many is near MaxCampaignBytes.
	maxCampaignRows = 1_000_000
	// formatPrefixBytes is how far into a file its format's name is looked for.
	formatPrefixBytes = 200
)

type campaignFile struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	// SHA256 is of Campaign without white space, so that damage which leaves it valid JSON is noticed too.
	SHA256   string   `json:"sha256"`
	Campaign Campaign `json:"campaign"`
}

func (c Campaign) computeChecksum() (string, error) {
	hash := sha256.New()
	err := json.MarshalWrite(hash, c, jsonv1.DefaultOptionsV1())
	return fmt.Sprintf("%x", hash.Sum(nil)), err
}

func (c Campaign) countRows() (count int) {
	for _, sheets := range append([]TableDumps{c.World}, c.Parties...) {
		for _, sheet := range sheets {
			count += len(sheet.Rows)
		}
	}
	return count
}

func newCampaignSizeError() error {
	return model.ErrCampaignTooLarge.With(MaxBytes>>20, maxCampaignRows)
}

// Encode writes the campaign as a versioned JSON file. It fails if DecodeCampaign would refuse the file's size.
func (c Campaign) Encode() ([]byte, error) {
	checksum, err := c.computeChecksum()
	if err != nil {
		return nil, err
	}
	data, err := jsonv1.Marshal(campaignFile{campaignFormat, campaignVersion, checksum, c})
	if len(data) > MaxBytes || c.countRows() > maxCampaignRows {
		return nil, newCampaignSizeError()
	}
	return data, err
}

// Decode reads what Encode wrote, gzipped or not. It streams, so that the largest file is in memory once.
func Decode(data []byte) (Campaign, error) {
	limited, err := decompress.NewReader(data, MaxBytes)
	if err != nil {
		return Campaign{}, model.ErrNotACampaignFile
	}
	input := bufio.NewReader(limited)
	prefix, _ := input.Peek(formatPrefixBytes) // Decoding meets any error again.
	namesFormat := bytes.Contains(prefix, []byte(campaignFormat))
	if byteOrderMark := []byte("\uFEFF"); bytes.HasPrefix(prefix, byteOrderMark) {
		_, _ = input.Discard(len(byteOrderMark))
	}
	var file campaignFile
	err = json.UnmarshalRead(input, &file)
	switch {
	case errors.Is(err, decompress.ErrTooLarge) || file.Campaign.countRows() > maxCampaignRows:
		return Campaign{}, newCampaignSizeError()
	case file.Format != campaignFormat && !namesFormat:
		return Campaign{}, model.ErrNotACampaignFile
	case file.Version > campaignVersion:
		return Campaign{}, model.ErrNewerCampaignFile.With(file.Version, campaignVersion)
	case err != nil || file.Version < 1:
		return Campaign{}, model.ErrCorruptCampaign.With("it is cut short or is not valid JSON")
	case len(file.Campaign.Parties) == 0:
		return Campaign{}, model.ErrCorruptCampaign.With("it has no party")
	}
	if checksum, err := file.Campaign.computeChecksum(); err != nil || checksum != file.SHA256 {
		return Campaign{}, model.ErrCorruptCampaign.With("its checksum does not match")
	}
	return file.Campaign, nil
}
