// Package e2e tests Trackless as it is played. Each file in testdata is a transcript for one rule or feature,
// run through the fake Discord against the real bot, commands and database.
//
//	go test ./bot/e2e -run 'TestScenarios/veer' -v    # also prints every reply
//
// A transcript is a txtar archive: the script, and then any files that it attaches. "== Title" starts a scene.
// Each scene is played in a new guild, after the lines that come before the first title. "#" starts a comment.
//
//	gm /watch advance heading:N total:11 veer:2
//		private Position: 0909 | Lost: yes | Veer: 1 left
//		public 1008 | [Check bearings] | !0909
//
// # What people do
//
// Anyone who is named joins the server; admin is an administrator. In options, @mira is a user, #screen a channel,
// and file: names a file of the archive or one that was kept.
//
//	NAME /command option:value    runs a command
//	NAME press LABEL              presses the latest such button that they can see
//	NAME press again              presses the button that was last pressed, on the same message
//	NAME pick ENTRY               picks from the latest menu that they can see
//	NAME types /command option:x  asks for suggestions for the line's only option
//
// # What happens around them
//
//	in #west, in #table/aside     moves to a channel or a thread; a scene starts in #table
//	server NAME                   moves to a new guild
//	only #screen gm bot           hides a channel from everyone else, or makes #table/screen a private thread
//	role #screen tam              gives people a new role that can read a channel
//	wait 24h, offline 72h         lets real time pass with the bot running, or stopped
//	restart                       stops the bot and starts it again
//	kick, invite, outage          removes the bot from the server, brings it back, or makes the server unavailable
//	reject                        has Discord refuse the next post to a channel
//	keep NAME                     keeps the file that was just handed over
//	edit NAME OLD => NEW          changes a kept file
//	published PATH                attaches a published map, or skips the scene where there is none
//
// # What is expected
//
// An indented line checks what came of the line above. Its first word says where to look: private (the actor's own
// messages), public (the channel), #screen (another channel), file (the file handed over) or suggested. A refusal or a
// question is checked with refused or asked, and fails the scene unless it was expected. Then come items, between bars:
//
//	Veer: 1 left                  whole words, in any case; "..." stands for anything on the same line
//	[Undo], <map.png>, pings gm   a button or menu, an attachment, a ping
//	~\d+ feet                     a regular expression
//	!0909                         the absence of any of those
//	nothing                       no message at all
//	=NAME                         the same, pictures and button ids included, as every other =NAME in the transcript
//
// A time reads as "hour 24", counted from the start of the scene.
//
// Expected values are worked out from docs/rules.md, never copied from a reply. Scenes fix their dice by entering
// them, or with a sheet that cannot pass or cannot fail; the few that lean on the seed say which die it gives.
// Seed 773 is used throughout because its encounter die shows neither 1 nor 12 for a week.
package e2e
