package app

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"

	"trackless/bot/command"
	"trackless/bot/message"
	"trackless/bot/outbox"
	"trackless/bot/render"
	"trackless/engine/model"
	"trackless/store"
)

// ScreenAccess is who can read a screen, beside what its GM has accepted.
type ScreenAccess struct {
	command.ChannelAccess
	approval   store.ScreenApproval
	isApproved bool
	// newAdmins are the world's users who are administrators, and whom its GMs have not been told about.
	newAdmins []string
}

// CheckScreenAccess fails unless every individual reader of channel is a GM of the party's world or an administrator.
func (s *Service) CheckScreenAccess(
	ctx context.Context, guild string, partyID int64, channel string,
) (ScreenAccess, error) {
	var access ScreenAccess
	var users, gms, reportedAdmins []string
	err := s.Store.Read(ctx, func(tx *store.Tx) error {
		party := tx.LoadParty(guild, partyID)
		if party == nil {
			return model.ErrPartyDeleted
		}
		if tx.HasPartyInChannel(guild, channel) {
			return model.ErrScreenIsPartyChannel
		}
		users = party.World.ListNonGMUsers()
		gms = party.World.ListGMs()
		reportedAdmins = party.World.ListReportedAdmins()
		access.approval, access.isApproved = party.GetScreenApproval(channel)
		return nil
	})
	if err != nil {
		return access, err
	}
	access.ChannelAccess, err = s.Channels.GetChannelAccess(ctx, guild, channel, users, gms)
	if err != nil {
		return access, errors.Join(model.ErrScreenAccessUnknown.With(err), err)
	}
	access.newAdmins = subtract(access.Admins, reportedAdmins)
	readers := subtract(slices.Concat(access.Readers, access.Members), gms, access.Admins)
	return access, s.Store.Read(ctx, func(tx *store.Tx) error {
		switch {
		case access.Everyone:
			return model.ErrScreenIsPublic
		case access.Parent != "" && tx.HasPartyInChannel(guild, access.Parent):
			return model.ErrScreenIsPartyThread
		case len(readers) > 0:
			return model.ErrScreenHasNonGMReader.With(render.FormatMention(readers[0]))
		case !access.CanPost:
			return model.ErrScreenNotWritable
		}
		return nil
	})
}

// CheckApproval fails if the screen has a role or an unidentified reader that its GM has not accepted.
func (a ScreenAccess) CheckApproval() error {
	roles := a.Roles
	if !a.approval.AnyAdminRole {
		roles = slices.Concat(roles, a.AdminRoles)
	}
	switch newRoles := subtract(roles, a.approval.Roles); {
	case !a.isApproved:
		return model.ErrScreenApprovalRevoked
	case len(newRoles) > 0:
		return model.ErrScreenHasNewRoles.With(render.Markdown(render.FormatList(render.FormatMentions("&", newRoles))))
	case a.UnknownMemberCount > a.approval.UnknownMemberCount:
		return model.ErrScreenHasUnknownMembers.With(render.FormatCount(a.UnknownMemberCount, "member"))
	}
	return nil
}

// checkScreenEntry runs before each attempt to post a report to a screen.
func (s *Service) checkScreenEntry(ctx context.Context, entry *outbox.Entry) error {
	access, err := s.CheckScreenAccess(ctx, entry.Guild, entry.PartyID, entry.Channel)
	if err == nil {
		err = access.CheckApproval()
	}
	if err == nil && len(access.newAdmins) > 0 {
		err = s.reportNewAdmins(ctx, entry, access.newAdmins)
	}
	return err
}

// reportNewAdmins tells the GMs, once each, about administrators who have started to take part in the world.
func (s *Service) reportNewAdmins(ctx context.Context, entry *outbox.Entry, admins []string) error {
	err := s.Store.Write(func(tx *store.Tx) error {
		party := tx.LoadParty(entry.Guild, entry.PartyID)
		if party == nil {
			return model.ErrPartyDeleted
		}
		var lines render.Lines
		for _, admin := range admins {
			name := render.TextSomebody // The journal holds no user ids.
			if member, found := party.Game.FindMemberByPlayer(admin); found {
				name = render.TextPlayerOf + member.Name
			}
			lines.Addf(render.TextNewAdmin, name)
		}
		party.World.MarkAdminsReported(admins)
		addUnreadNotice(party, lines.String())
		return nil
	})
	if err != nil {
		return err
	}
	var lines render.Lines
	for _, admin := range admins {
		lines.Addf(render.TextNewAdmin, render.FormatMention(admin))
	}
	warning := message.Message{Text: lines.JoinTruncated(message.MaxTextLength, ""), Color: message.ColorWarning}
	return s.Channels.Post(ctx, entry.Channel, rand.Text()[:nonceLength], warning)
}

// subtract returns the ids that are in none of the excluded lists.
func subtract(ids []string, excluded ...[]string) []string {
	all := slices.Concat(excluded...)
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return slices.Contains(all, id) })
}
