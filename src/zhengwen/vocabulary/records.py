"""Names of the parts of a post or an entry. Bits 52 to 62."""

POSTER = 1 << 52
STANDING = 1 << 53  # what a forum says of a poster, beside the name
SIGNATURE = 1 << 54
TOOLS = 1 << 55
MESSAGE = 1 << 56
QUOTED = 1 << 57
MOMENT = 1 << 58
EDITED = 1 << 60
NAMING = 1 << 61
REPLY = 1 << 62

IN_NAMES = {
    POSTER: """user username author authors authi autor auteur poster nick nickname uname member
        membername creator fn commenter bigusername displayname owner replyer byline
        commentname commentauthor userid""",
    NAMING: "name username nick nickname uname membername fn bigusername displayname",
    STANDING: """rank badge badges level lv usertitle status role group location registered joined
        stats reputation flair flairs points score count counter votes floor tagline label tag""",
    SIGNATURE: "signature signatures signatur sig sigs sign signaturecontainer qianming",
    TOOLS: """actions action buttons button btn controls toolbar tools reactions reaction like likes
        liked vote votes voting rating report share sharing options opts operation operations""",
    MESSAGE: """content body text txt message msg postbody postcontent postmsg markdown cooked prose
        md cnt cont""",
    QUOTED: "quote quoted quotebox blockquote bbquote",
    MOMENT: "date time timestamp datetime timeago created posted published postdate age ago",
    REPLY: "reply replies answer answers responses guestbook feedback huifu liuyan",
    EDITED: "edited edit lastedit lastedited postedit pstatus modified",
}
