package discordtest

import (
	"slices"
	"strings"
)

type allowedMentions struct {
	Parse []string `json:"parse"`
	Users []string `json:"users"`
	Roles []string `json:"roles"`
}

// mentionKinds lists the mention types that are parsed when a message has no allowed_mentions.
type mentionKinds string

const (
	interactionMentionDefaults mentionKinds = "users"
	channelMentionDefaults     mentionKinds = "users roles everyone"
)

func (sock mentionKinds) toSlice() []string { return strings.Fields(string(sock)) }

func (v *validator) checkMentions(allowed *allowedMentions) {
	if allowed == nil {
		return
	}
	for _, kind := range allowed.Parse {
		v.require(slices.Contains(channelMentionDefaults.toSlice(), kind),
			"allowed_mentions.parse", "%q is not a kind of mention.", kind)
	}
	for kind, ids := range map[string][]string{"users": allowed.Users, "roles": allowed.Roles} {
		v.checkCount("allowed_mentions."+kind, len(ids), 0, 100)
		v.require(len(ids) == 0 || !slices.Contains(allowed.Parse, kind),
			"allowed_mentions", "parse:[%q] and %s exclude each other.", kind, kind)
	}
}

// findPingedUsers returns the viewers that Content notifies. Mentions in embeds do not notify.
func (m *Message) findPingedUsers(allowed *allowedMentions, defaults mentionKinds) []*User {
	if allowed == nil {
		allowed = &allowedMentions{Parse: defaults.toSlice()}
	}
	pings := func(kind string, listedByID bool, tokens ...string) bool {
		return (listedByID || slices.Contains(allowed.Parse, kind)) &&
			slices.ContainsFunc(tokens, func(token string) bool { return strings.Contains(m.Content, token) })
	}
	var pinged []*User
	for _, user := range m.Viewers {
		mentioned := pings("users", slices.Contains(allowed.Users, user.ID), "<@"+user.ID+">", "<@!"+user.ID+">")
		if g := m.Channel.guild; g != nil {
			mentioned = mentioned || pings("everyone", false, "@everyone", "@here") ||
				slices.ContainsFunc(g.members[user], func(role *Role) bool {
					return pings("roles", slices.Contains(allowed.Roles, role.ID), "<@&"+role.ID+">")
				})
		}
		if mentioned {
			pinged = append(pinged, user)
		}
	}
	return pinged
}
