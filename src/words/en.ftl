# Everything that nardy says in English. Capitalised messages are building blocks that read the caller's $side.

Side = { $side ->
        [white] White
       *[black] Black
    }

## Sides, games and counts

side = { $side ->
        [white] White
       *[black] Black
    }
initial = { $side ->
        [white] W
       *[black] B
    }
off = off
pass = pass
or = or
error = error
warning = warning
note = note
games = { $games } { $games ->
        [one] game
       *[other] games
    }
game-number = game { $game }
game-players = { $game }, { $white } v { $black }
turn-number = turn { $turn }
row-number = row { $row }, { Side }
outcome = { Side } wins { $kind ->
        [mars] a mars
       *[oin] an oin
    } ({ $points } { $points ->
        [one] point
       *[other] points
    }){ $end ->
        [resignation] {" "}by resignation
        [drop] {" "}as the double is dropped
        [forfeit] {" "}by forfeit
       *[none] {""}
    }
outcome-draw = a draw

## Findings about a move, each with the label of its underline

empty-point = { $count ->
        [0] { Side } moved from point { $point }, but has no checker there
       *[other] { Side } moved more checkers from point { $point } than stand there
    }
empty-point-label = { $count ->
        [0] no checker of theirs on { $point }
       *[other] only { $count } on { $point }
    }
wrong-distance = { Side } cannot play { $written } with { $dice }
wrong-distance-label = { $pips ->
        [0] this does not go forwards
        [one] this is 1 pip
       *[other] this is { $pips } pips
    }
wrong-distance-all-label = this needs more than { $dice } gives
blocked-point = { Side } played { $written }, but the opponent holds point { $point }
blocked-stop = { Side } played { $written }, but would have to stop on { $point }, which the opponent holds
blocked-point-label = { Side } stands on { $point }
early-bear-off = { Side } bore off before all checkers were home
early-bear-off-label = { $away } { $away ->
        [one] checker is
       *[other] checkers are
    } not home yet
bear-off-overshoot = { Side } bore off from { $point } with a { $die }, but still has a checker on { $rearmost }
bear-off-overshoot-label = the { $die } cannot take this checker off
head-limit = { Side } took { $taken } checkers from the head, but may take only { $allowed }
head-limit-label = one too many from the head
six-block = { Side } made six points in a row, { $first } to { $last }, before the opponent was free of them
six-block-label = this completes the block
six-block-midway-label = the block stands for a moment in the middle of this move
incomplete-move = { Side } played only the { $die } of { $dice }, but both dice can be played
incomplete-move-label = the { $die } is left unplayed
incomplete-double = { Side } played { $played } { $played ->
        [one] step
       *[other] steps
    } of { $dice }, but { $possible } can be played
incomplete-double-label = { $left } { $left ->
        [one] step is
       *[other] steps are
    } left unplayed
incomplete-pass = { Side } passed with { $dice }, but has a move
incomplete-pass-label = there is a move to play
smaller-die = { Side } played the { $low } of { $dice }, but the { $high } could be played instead
smaller-die-label = this is the smaller die

## Findings about a game

opening-tie = the opening throw is a tie, { $dice }, and was not thrown again
wrong-starter = { Side } moved first, but lost the opening throw { $low } to { $high }
opening-dice = { Side } began with { $dice }, but the opening throw was { $thrown }
opening-double = { Side } began with { $dice }, but the opening dice are never a double
out-of-turn = { Side } moved twice in a row, but the opponent had a move with any roll
play-after-end = { Side } moved after the game had ended
result-koks = the record claims a koks, which long nardy does not have
result-winner = the record says that { Side } won, but the game ended otherwise
result-draw = the record says a draw, but the game has a winner
result-kind = { $kind ->
        [mars] the record says a mars, but the loser had borne off { $off }
       *[oin] the record says an oin, but the game did not end in one
    }
result-points = the record gives { $stated } { $stated ->
        [one] point
       *[other] points
    }, but the game is worth { $points }
result-label = by the replay, { $result }
cube-not-owner = { Side } doubled, but the opponent owns the cube
cube-not-on-roll = { Side } doubled, but it was the opponent's turn
cube-before-opening = { Side } doubled before the first turn, which is played with the opening throw
cube-crawford = { Side } doubled in the Crawford game
cube-unstated-crawford = { Side } doubled in what would be the Crawford game. The match does not say `Crawford "On"` or `"Off"`
cube-beaver-in-match = { Side } beavered, which is allowed only outside a match
cube-value = { Side } doubled to { $written }, but the cube goes to { $due }
cube-unanswered = { Side } doubled, and the opponent neither took nor dropped
cube-no-offer = { Side } answered a double that nobody offered
cube-own-offer = { Side } answered its own double
cube-after-end = { Side } doubled after the game had ended
cube-too-high = this double takes the cube past { $limit }, the highest value that can be scored
wrong-score = the score is given as { $written }, but the games before leave it at { $due }
match-over = by this score the match was already won
match-both-won = { $score } cannot be the score of a match to { $length }, which ends when one player gets there
match-unfinished = at { $score }, nobody has won this match to { $length }
match-winner = { $name } is named as the winner, but the score is { $score }
match-other-sheet = the protocol gives this match as { $here }, but by its score sheet it ended { $there }
match-other-protocol = this game ends the match at { $here }, but the protocol gives it as { $there }
match-other-help = if these are two matches, give each its own round or date
other-variant = the record says that this is a game of `{ $text }`, not long nardy
not-long-nardy = this game is short backgammon, not long nardy
too-large = this game has more than 10,000 turns or 4 MiB of text
unfinished = the record stops before the game ends, and names no winner
ended-early = the record names { Side } as the winner before the game has ended
missing-roll = a turn of { Side }'s is left out before this one, and is taken for a pass
step-order = { Side }'s move is legal, but its steps cannot be played in the order in which they are logged

## What was assumed, and how to state it

assumed-starter = White is taken to move first, as `{ $text }` was not understood
assumed-starter-help = write `First move: Black` above the turns, or the side before each roll. In a table or JSON, call that field `side`
assumed-names = the players are taken to be those of the game before, as `{ $text }` was not understood
assumed-names-help = name them above the game, as in `White: north` and `Black: south`. Put `#` before a remark
assumed-colours = nothing says who has which colour, so `{ $text }`, who moves first, is taken to be White
assumed-colours-help = add the fields `white` and `black`, or `white_id` and `black_id`, or a `side` for each turn
assumed-match = the game is taken to be outside a match, as its length `{ $text }` was not understood
assumed-match-help = write the points that win the match, as in `Match: 7`
assumed-crawford = the Crawford rule is taken to be off, as `{ $text }` was not understood
assumed-crawford-help = write `Crawford: On` or `Crawford: Off`
assumed-jacoby = the Jacoby rule is taken to be off, as `{ $text }` was not understood
assumed-jacoby-help = write `Jacoby: On` or `Jacoby: Off`
assumed-variant = the game is taken to be long nardy, as the variant `{ $text }` is not known
assumed-variant-help = write `Variant: long nardy`, or leave the tag out
assumed-result = `{ $text }` was not understood, and is left out of the result
assumed-result-help = give the winner as `white`, `black` or a player's name, and a mars as `yes` or `no`
assumed-day-first = a spreadsheet made the date `{ $text }` of a score, and its day is taken for the first player's points
assumed-day-first-help = give the column the format Text and type the score again, or add a `Winner` column
assumed-two-games = game `{ $text }` is in this file twice, as a result and with its moves, and is counted as two games
assumed-two-games-help = put the players' names beside the moves, and leave the game out of the table of results

## What cannot be read, and how to write it

syntax-text = cannot read `{ $text }`
syntax-text-help = a turn looks like `9. White 5-2: 13/8 24/22`, and an event like `Black resigns`. Put `#` before a remark
syntax-no-dice = expected dice, found `{ $text }`
syntax-no-dice-help = write the dice and then the whole move on one line, as in `5-2: 13/8 24/22`
syntax-die = `{ $text }` has a die outside 1 to 6
syntax-die-help = write the two faces, as in `5-2`
syntax-move = cannot read `{ $text }` as part of a move
syntax-move-help = write each checker as from/to: `13/8`, `24/21(2)`, `3/off`, or `pass` for no move. Put `#` before a remark
syntax-point = `{ $text }` names a point that is not on the board
syntax-point-help = the points are 1 to 24, and a checker is borne off to `off` or 0
syntax-blot = a number is missing in `{ $text }`
syntax-blot-help = write the number in place of the question mark
syntax-side = `{ $text }` is neither a side nor one of the players
syntax-side-help = write White or Black, or name the players above the game, as in `White: north`
syntax-no-side = `{ $text }` does not say which side
syntax-no-side-help = name the side, as in `Black resigns` or `Result: White wins`
syntax-dice-or-segment = `{ $text }` may be part of this move or the dice of the next
syntax-dice-or-segment-help = put a colon in or after the dice of a second turn on a line: `3:1 24/20` or `3-1: 24/20`
syntax-unknown-move = the move in `{ $text }` is not known, and the game goes on
syntax-unknown-move-help = write the move that was made. Question marks stand only for a roll before a resignation
syntax-tag = cannot read the tag `{ $text }`
syntax-tag-help = a tag looks like `[White "north"]` or `White: north`
syntax-opening = cannot read the opening throw `{ $text }`
syntax-opening-help = write `Opening: White 5, Black 2`
syntax-pairing = cannot tell who won from `{ $text }`
syntax-pairing-help = write `north - south 5:3`, `north - south +:-` for a walkover, or `north - bye`
syntax-result = cannot read the result `{ $text }`
syntax-result-help = write `Result: White wins`, `Result: Black wins mars`, `Result: 2-0` or `Result: draw`
syntax-numbering = there is no numbering called `{ $text }`
syntax-numbering-help = write own, white-24, black-24, rising, white-1 or black-1, or leave the tag out
syntax-score = cannot read the score `{ $text }`
syntax-score-help = write the score before this game, White's first, as in `2-1`
syntax-comment = the comment `{ $text }` is never closed
syntax-comment-help = end it with a closing brace
syntax-not-json = `{ $text }` stands among JSON games, but is not one
syntax-not-json-help = write one JSON object for each game, and nothing between them
syntax-json = this is not a game in JSON: { $cause }
json-cause = { $kind ->
       *[other] { $words }
    }
syntax-json-help = a game is an object with a list of `moves`, each with `side`, `dice` and `steps`
syntax-json-move = cannot read the move at `{ $text }`
syntax-json-move-help = a move has `"dice":[6,5]` and `"steps":[[24,18],[18,13]]`, or an `action`: double, take, drop, resign or forfeit
syntax-field = this roll has no move, and the field `{ $cause }` is not known
syntax-field-help = if it holds the move, call it `move` or `steps`, or give `from` and `to`. For a pass, write `pass` or `[]`
syntax-misplaced = `{ $text }` looks like a roll and a move, but stands where no turn is read
syntax-misplaced-help = put each turn on a line or in a row of its own. Put `#` before a remark
syntax-tag-among-turns = `{ $text }` reads as a player's name, but stands in the middle of a game
syntax-tag-among-turns-help = an event looks like `Black doubles` or `Black resigns`. Put `#` before a remark
syntax-unsorted = these rows go on with a game that had to be closed, as too many others came between
syntax-unsorted-help = sort the log by game. At most 10,000 games may be open at once
syntax-no-reading = most moves of this game fit no known way of numbering the points, so it is not judged
syntax-no-reading-help = the turns must be in the order of play, and of one game. Number the points from 24 at the head down to 1, as in `6-5: 24/18 18/13`
rules-tag-help = write `[Rules "classic"]` or `[Rules "sport"]`, or override the tag with --rules
position-tag-help = write `[Position "24x14 13 | 24x15"]`, each side in its own numbering
bad-dice = `{ $text }` is not a roll: write two dice from 1 to 6, as in 6-5
bad-move = `{ $text }` is not a move: write from/to for each checker with points from 1 to 24, as in 24/18 18/13, or pass
bad-position = a position is White's points, a bar and Black's points, as in `24x14 13 | 24x15`, with `-` for an empty side
bad-stack = `{ $text }` is not a point from 1 to 24 with an optional count, as in 13 or 24x14
too-many-checkers = { Side } has more than 15 checkers
shared-point = both sides stand on one point: White's { $white } is Black's { $black }
empty-board = neither side has a checker on the board
unknown-book = there is no rule book `{ $text }` (the books are { $known })
unknown-option = there is no rule option `{ $text }` (the options are { $known })
unknown-value = `{ $text }` is not a value of { $option } (the values are { $known })
did-you-mean = { $message }. Did you mean `{ $guess }`?

## The rule behind each code

rule-empty-point = a player can move only its own checkers, from points where they stand
rule-wrong-distance = each die moves one checker forwards by exactly its number, and a double gives four such steps
rule-blocked-point = one opposing checker holds a point. A checker cannot land there, nor stop there between two dice
rule-early-bear-off = bearing off begins only when all of a side's checkers are home
rule-bear-off-overshoot = a die bears off from the point of its own number, and from a lower point only when no checker stands further back
rule-head-limit = one checker may leave the head in a turn. While all 15 are there, a second may leave { $head ->
        [three] on 6-6, 4-4 or 3-3
        [opposing] on a double that the opponent's head stops
       *[unplayable] on a double that one checker cannot play in full
    }
rule-six-block = a side may not hold six points in a row on the opponent's path, { $check ->
        [step] even in the middle of a turn
       *[turn] at the end of a turn
    }, { $release ->
        [home] until an opposing checker is home or all are past them
       *[ahead] until an opposing checker is past them
    }
rule-incomplete-move = a player must use as many dice as any legal play does, even to its own harm
rule-smaller-die = when either die can be played but not both, { $larger ->
        [on] the larger must be played
       *[off] these rules allow either, but many clubs demand the larger
    }
rule-syntax = every line that may be a turn must be readable, and a die shows 1 to 6
rule-opening-tie = each side throws one die for the start, and a tie is thrown again
rule-wrong-starter = the side with the higher opening die moves first
rule-opening-dice = with opening=play, the first turn uses the two opening dice
rule-out-of-turn = the sides take turns, and a side passes only when it has no move
rule-play-after-end = a game ends when a side bears off its last checker, resigns, forfeits or drops a double
rule-wrong-result = a win is an oin (1 point), or a mars (2 points) if the loser has borne off nothing, times the cube
rule-cube-misuse = a side may double before its own roll, unless the opponent owns the cube or it is the Crawford game. The opponent then takes or drops
rule-wrong-score = a match has one score, which goes on from game to game until one player reaches the length
rule-not-long-nardy = in long nardy all checkers start on the head and none is ever hit, so this game is not judged
rule-too-large = a game past 10,000 turns or 4 MiB is not judged. If this is many games, begin each with a `Game` line or its tags
rule-unfinished = it is not counted in statistics. If it had an end, add a line such as `Black resigns`, or give the final score
rule-ended-early = it is scored as a resignation. To say so, add a line such as `Black resigns`
rule-missing-roll = some roll would have left that side no move, so this may be right. Write passes down, as in `Black 6-6: pass`
rule-step-order = where a log has an event for each step, each must be legal when it is made. The server may allow a step too early, or its events may be out of order
rule-assumed = where a record does not say who starts, who plays or by what rules, a default is used. Text beside it that was not understood might have said otherwise

## Around a finding

note-board = the board before the move, from { Side }'s side:
note-help = help: { $help }
note-plain = note: { $note }
note-rule = rule ({ $book }): { $rule }
note-plays = legal plays ({ $count }): { $plays }
note-house-rule = hint: this may be a house rule. It is no error with { $flags }
note-impossible = note: the written position cannot exist, so later turns are not judged
note-stopped = note: the rest of this game is not judged
more-findings = note: this game has { $count } more { $count ->
        [one] finding
       *[other] findings
    }, not listed
summary = { games }, { $turns } { $turns ->
        [one] turn
       *[other] turns
    }: { $valid } valid, { $invalid } with errors{ $warnings ->
        [0] {""}
        [one] , 1 warning
       *[other] , { $warnings } warnings
    }
summary-house-rule = All these errors may be one house rule: { $flag } would clear them.
explain-example = For example:
explain-finding = `nardy check` says of it:

## Slips of the pen

slip-message = { $message }. This looks like a slip of the pen
slip-label = the slip may be here
slip-label-missing = a turn may be missing before this one
mend-read = line { $line } { $proof ->
        [proved] probably read
       *[possible] may have read
    } `{ $meant }`
mend-skip = { $turns ->
        [one] a turn
       *[other] two turns
    } { $proof ->
        [proved] probably went
       *[possible] may have gone
    } missing before line { $line }: `{ $meant }`
mend-twice = line { $line } { $proof ->
        [proved] probably repeats
       *[possible] may repeat
    } the { $turns ->
        [one] turn
       *[other] two turns
    } before it
mend-swap = the turn on line { $line } and the next { $proof ->
        [proved] probably changed
       *[possible] may have changed
    } places
mend-other-rolls = { $claim } (the { $dice } may also have been { $rolls })
slip-proved = { $claim }{ $turns ->
        [0] {""}
        [one] . With that, the other turn is legal
       *[other] . With that, the other { $turns } turns are legal
    }
slip-proved-among-others = { $claim }. With that, all the turns that have no finding of their own are legal
slip-tie = { $mends } mends make the rest legal, so none is made: { $claim }
slip-unproved = the game can have gone on as written, so this is taken as played. If it is a slip, { $claim }
slip-unproved-tie = the game can have gone on as written, so this is taken as played. If it is a slip, { $mends } mends would explain it: { $claim }
note-no-mend = note: no small mend makes the rest of the game legal
note-out-of-steps = note: the search for a mend reached its limit, and found none
summary-mendable = `nardy fix` can mend { $count } of the games with errors.
fix-used = --fix mended { $slips } { $slips ->
        [one] slip
       *[other] slips
    } in { games }
fix-changed = `{ $written }` is now `{ $meant }`
fix-added = added `{ $meant }`
fix-removed = removed `{ $written }`
fix-to-change = change `{ $written }` to `{ $meant }`
fix-to-add = add `{ $meant }` before this turn
fix-to-remove = remove `{ $written }`
fix-cell = cell { $cell }
fix-field = field `{ $field }`
fix-not-rewritten = { $file }: some mends cannot be written into this file. Make those by hand as listed above, or write the mended games anew with `nardy export --fix`
fix-original = { $file }: the original is kept as { $original }
fix-done = mended { $slips } { $slips ->
        [one] slip
       *[other] slips
    } in { games }
fix-would-do = these changes would mend { $slips } { $slips ->
        [one] slip
       *[other] slips
    } in { games }. No file was changed
fix-not-replaced = cannot write { $file }: { $cause }. It is as it was
fix-left-out = { $file } is not in the output, as it cannot be rewritten and joined to other files
fix-joined-as-utf8 = the files are in different encodings, so the output is in UTF-8
fix-cannot-join = joined into one file, these files would be read as other games. Mend them one at a time or with --in-place, or join their games with `nardy export --fix`
fix-in-place-backup = { $file } is a backup or a file of the desktop, and is never changed. Use --output to write a mended copy
fix-nothing = nothing to mend
fix-errors-remain = errors remain in { games }. `nardy check` explains each
fix-unproved = { $count } { $count ->
        [one] mend is
       *[other] mends are
    } possible but not proved, and left for --unproved
fix-in-place-input = --in-place needs files, and cannot be used with standard input or --output
remark-was = nardy fix: was { $written }
remark-added = nardy fix: this was missing
remark-twice = nardy fix: written twice: { $written }

## Files, filters and usage

skipped = skipped { $file }: { $cause }
file-missing = there is no such file or folder
file-forbidden = permission is denied
file-gzip = the gzip data is cut short or damaged. Games before that place were read
file-long-line = a line is longer than the limit of 1 MiB. Put each turn, or each JSON game, on a line of its own
file-empty = it is empty, so there are no games to read
file-no-games = it holds no games. A turn looks like `1. White 6-5: 24/18 18/13`. `nardy inspect` shows what was found
file-by-product = it is a backup or a file of the desktop. Name it alone to have it read
file-no-room = the disk is full
file-hidden = it is a hidden folder. Name it to have it read
file-is-output = this run's output is being written to it, so it is not read
file-broken-link = it is a link to something that does not exist
file-second-name = it leads to something that is read under another name
file-document = it is a .{ $kind } document. Save it as plain text (.txt), or a table as .xlsx or .csv, and check that
file-xml = it is an .xml document. If it has games, convert it to JSON: `xq . FILE | nardy check`
file-archive = it is a .{ $kind } archive. Unpack it and check the folder, or pipe it: `{ $command } FILE | nardy check`
file-picture = it is a picture (.{ $kind }). Type the moves into a text file, one turn to a line, as in `6-5: 24/18 18/13`
file-old-office = it is an old Office file (.xls or .doc), or one with a password. Save it as .xlsx, .csv or plain text
file-xg = it is an eXtreme Gammon (.xg) file. Export the match from there as .mat
file-binary = it is a binary file, not text. Save or export the games as plain text, .csv, .xlsx or .mat
file-workbook = it is a damaged workbook or zip archive ({ $cause }). Get a new copy, or save it again
file-large-workbook = the workbook is larger than the limit of 256 MiB when unpacked. Save its sheets as .csv, which can be any size
archive-damaged = the archive is cut short or damaged. Get a new copy, or pack the files again
archive-encrypted = it is protected by a password. Unpack the archive, and check the folder
archive-unknown-method = it is packed by a method other than Deflate, Deflate64, or LZMA in .7z. Unpack the archive, and check the folder
archive-repeated-names = several files in the archive have the same name, and only the last of them is read. Pack them under different names
archive-hidden-folder = it is a hidden folder. Unpack the archive and name the folder to have it read
archive-long-list = the archive's list of files is past the limit of 500,000 files or 32 MiB. Unpack it, and check the folder
archive-large-dictionary = unpacking it needs a dictionary larger than the limit of 256 MiB. Unpack the archive, and check the folder
archive-large-copy = reading it needs a temporary copy larger than the limit of 2 GiB. Unpack the archive, and check the folder
archive-no-room = reading it needs a temporary copy, which cannot be written. Make room in the folder for temporary files, or unpack the archive
archive-too-deep = it is an archive inside three others, which is past the limit. Unpack the outer ones first
sheet-no-games = the sheet holds no games
sheet-hidden = { $sheet } is a hidden sheet. Its games are read like any others
files-unread = { $files } { $files ->
        [one] file
       *[other] files
    } that may hold games could not be read.
folder-no-games = no file there holds a game
filter-none = no game matches the filters ({ games } read)
filter-nearest = nobody is called `{ $name }`. The nearest name is `{ $nearest }`
filter-no-names = nobody is called `{ $name }`: the games have no names
filter-undated = the date filter cannot place { games }, and leaves { $games ->
        [one] it
       *[other] them
    } out
filter-ambiguous-date = { $place }: in `{ $date }` the day and the month could be either way round. Write it as 2026-03-14 or 14.03.2026
filter-unreadable-date = { $place }: `{ $date }` is not a date. Write it as 2026-03-14 or 14.03.2026
filter-repeats = dropped { games } that repeated the rolls and moves of an earlier one
export-left-out = left out { $game }: this format cannot hold it, as it would check differently. Try --format jsonl
export-differs = { $game } is written with its findings, but its moves alone will not give the same ones
output-is-input = { $file } is one of the inputs, and will not be replaced. Choose another name for the output
output-failed = cannot write { $file }: { $cause }
output-kept = { $file } was not written, as the run did not succeed
reading-terminal = reading games from the keyboard. Name a file instead, or end with Ctrl-D (Ctrl-Z on Windows)
usage-stake = `{ $text }` is not an amount such as 50 or 2.5
usage-encoding = there is no encoding `{ $text }`. Try utf-8, utf-16le, utf-16be, windows-1251, koi8-r, cp866 or windows-1252
usage-one-table = CSV holds one table, so give --table once
usage-excel = --excel goes with --format csv
usage-per-turn = --per turn goes with --format jsonl or csv
usage-turn = { $game } has no turn { $turn }: { $turns } { $turns ->
        [one] was
       *[other] were
    } judged
usage-many-boards = one picture holds at most { $limit } boards. Choose with --game and --turn
usage-game-over = the game is over in this position: { Side } has borne everything off
perft-many = there are about 10^{ $power } leaves to count, and 10^9 take some seconds
perft-too-many = there are about 10^{ $power } leaves, which would take days or years to count. Ask for fewer turns

## Boards and plays

board-start = Before the first turn.
board-of-position = From { Side }'s side.
board-turn = Turn { $turn }: { Side } { $dice }: { $written }.
board-illegal = This move is illegal ({ $code }).
board-impossible = Its position cannot exist, so this is the board before it.
board-numbering = These are { Side }'s numbers, as on the board. The record has { $written }.
board-best-play = The lines show the best play.
board-side = { $who }: { $pips } { $pips ->
        [1] pip
       *[other] pips
    }, { $off } off
moves-value = Plays are rated by their value, which allows for the match score, the cube and the Jacoby rule. An oin at the cube's present value is 1.
moves-estimates = The chances are a model's estimates.
moves-passed-over = These were further behind at depth 1, and were not looked at more deeply:
moves-rollout = Each of these was played out { $games } times with the same dice, and its equity is within the interval 19 times in 20.
cube-action = { $action ->
        [double-take] double, take
        [double-pass] double, pass
        [too-good] too good to double
       *[no-double] no double
    }
cube-verdict = { Side } on roll: { $action }.
cube-barred = { Side } may not double.
cube-cubeless = Without the cube
cube-exact = The equities are exact, in a match as far as its table of chances is. An oin at the cube's present value is 1.
cube-estimate = The equities are a model's estimates. An oin at the cube's present value is 1.
usage-cube-value = the cube's value must be 2, 4, 8 and so on
usage-score = the score must have two numbers, as in 3-5, with both sides short of the match's length
usage-crawford = in the Crawford game just one side needs one point
usage-position-numbering = --position: this position cannot exist in that numbering
position-numbering = the points are taken to be numbered as `{ $name }`. If they are not, give --numbering
position-backwards = the move goes backward in each side's own numbering. It goes forward with --numbering { $name }
position-lacks = { Side } lacks { $count } { $count ->
        [one] checker, which counts
       *[other] checkers, which count
    } as borne off, although others are still outside its home. Each side has 15
dispute-legal = { Side } { $dice }: { $written } is legal.
dispute-illegal = { Side } { $dice }: { $written } is illegal.
usage-rollout = a rollout is of one turn: add --turn N
usage-turn-format = --turn goes with --format text, json or jsonl. In a page, add #turn-N to its address
moves-heading = { Side } has { $plays } { $plays ->
        [one] way
       *[other] ways
    } to play { $dice }.

## Statistics

stats-title = Long nardy statistics
stats-counted = { games } read, { $counted } counted{ $unverified ->
        [0] .
       *[other] , of which { $unverified } with errors and so unverified.
    }
stats-reported = Not checked: { games } with a result and no moves, counted as reported.
stats-match-results = Not checked: { $matches } { $matches ->
        [one] match
       *[other] matches
    } with only a score.
stats-walkovers = Walkovers: { $walkovers }.
stats-other-tables = More with --table NAME: { $tables }. Or give --table all.
ratings-line = Rating: 1500 is average, and a lead of 100 means winning about 64% of the time.
ratings-filtered = With --player, the ratings come only of the filtered games. --focus gives a player's rating in the whole club.
record-since = from { $date }
mars-count = { $mars } of { games } ended in a mars.
violations-line = Violations: errors { $errors }, warnings { $warnings }, slips of the pen { $slips }.
code-with-words = { $code }
matches-order = Places go by matches won, then: { $tiebreaks }.
matches-order-play-off = Places go by the round of the play-off reached, and below it by matches won, then: { $tiebreaks }.
matches-order-knock-out = Places go by the round reached.
tiebreak = { $tiebreak ->
        [buchholz] Buchholz (the opponents' wins)
        [median-buchholz] median Buchholz (the opponents' wins, without the best and the worst)
        [berger] Berger (the wins of beaten opponents)
        [direct] the match between the two
       *[net-points] net points
    }
rounds-note = Each round has the player's score, and in brackets the opponent's number. +:− is a match won without a score.
round-numbered = Round { $number }
round-stage = { $pairs ->
        [2] Semi-finals
        [4] Quarter-finals
       *[other] 1/{ $pairs } finals
    }
round-third-place = Third place
round-final = Final
bye = bye
focus-place = Place { $place } of { $players }.
focus-rating = Rating { $rating }, number { $rank } of { $players }.
focus-matches = Matches won and lost
focus-games = Games won and lost
focus-points = Points won and lost
focus-given = Marses given (share of wins)
focus-suffered = Marses suffered (share of losses)
focus-by-month = At the end of each month, from all the club's dated games up to then.
focus-won = { $kind ->
        [match] won the match
        [mars] won, mars
       *[other] won
    }
focus-lost = { $kind ->
        [match] lost the match
        [mars] lost, mars
       *[other] lost
    }
focus-drawn = drawn
focus-read = Counted for the whole club: { games }{ $matches ->
        [0] .
       *[other] , and matches with only a score: { $matches }.
    }
usage-focus = --focus makes a page for people. Give --format text, markdown or html, or use --player
heading-matches = Matches
heading-by-points = By points
heading-rounds = Rounds
heading-bracket = Bracket
heading-opponents = Against each opponent
heading-last-games = Last games
heading-rating-by-month = Rating by month
column-byes = Byes
column-buchholz = Buchholz
column-median-buchholz = Median Buchholz
column-berger = Berger
column-round = Round
column-winner = Winner
column-loser = Loser
column-score = Score
column-date = Date
column-result = Result
column-matches-won-lost = Matches
column-games-won-lost = Games
column-rating-rank = Place by rating
stats-nothing = Nothing to show.
day = { $day } { $month ->
        [1] January
        [2] February
        [3] March
        [4] April
        [5] May
        [6] June
        [7] July
        [8] August
        [9] September
        [10] October
        [11] November
       *[12] December
    } { $year }
stats-left-out = Not counted: { games }. The reasons are at the end.
heading-cross-table = Cross-table
heading-ratings = Ratings
heading-trend = Month by month
heading-records = Records
heading-read = What was read
cross-table-note = Each row has the points that its player won from the player of each column.
ratings-note = The true rating lies within the error about two times in three.
ratings-groups = The players fall into { $groups } groups that never met, so ratings compare only within a group.
trend-note = The leaders' net points so far, at the end of each month.
trend-undated = This leaves out { games } with no clear date.
record-players = { $winner } v { $loser }
record-winning-run = Longest winning run: { $value }
record-most-marses = Most marses given: { $value }
record-quickest-mars = Quickest mars: { $value } { $value ->
        [one] turn
       *[other] turns
    }
record-shortest-game = Shortest game: { $value } { $value ->
        [one] turn
       *[other] turns
    }
record-longest-game = Longest game: { $value } { $value ->
        [one] turn
       *[other] turns
    }
record-biggest-win = Biggest win: { $value } points
caution-repeats = Repeats of an earlier game, move for move: { games }. They are counted again, unless you give --dedupe.
caution-repeats-among-first = Repeats of an earlier game among the first { $limit }: { games }. They are counted again, unless you give --dedupe.
caution-unnamed = Counted with no name for one side or both: { games }. Such a side has no rating, and no place among named players.
caution-namesakes = { $name } and { $other } may be one person. If so, put this line in a file and give it as --aliases: { $line }
aliases-form = write each line as `Name = other, other`
aliases-conflict = `{ $name }` is already the name of another player
column-place = Place
column-number = No.
column-rating = Rating
column-rating-error = Error
column-group = Group
column-month = Month
column-mars-rate = Mars rate
column-record = Record
column-holder = Who
more-rows = … and { $rows } more. Use --top 0 for all.
heading-overview = Overview
heading-mars = Mars
heading-players = Standings
heading-by-player = Players
heading-head-to-head = Head to head
heading-dice = Dice
heading-openings = Openings
heading-violations = Violations
heading-left-out = Left out
overview-games = Games read
overview-counted = Games counted
overview-turns = Turns
overview-turns-a-game = Turns a game
overview-starter = Won by the starter
overview-oin = Oin
overview-mars = Mars
overview-draws = Draws
overview-resignations = Resigned
overview-drops = Double dropped
overview-forfeits = Forfeited in play
overview-walkovers = Walkovers
overview-reported = Reported, not checked
overview-matches = Matches completed
overview-match-results = Of them not checked
mars-rate = { $mars } of { games } ended in a mars: { $rate } (95% interval { $low } to { $high }).
mars-money = A mars pays double: of { $total } that changed hands, { $part } did so in a mars.
mars-closeness = How close the losers came
mars-closeness-note = Checkers that the loser had borne off, in games played to the end: 0 is a mars, and 14 a photo finish.
mars-stood = Where the marsed side stood
mars-stood-note = Checkers that it had not yet brought home. With 0, one more roll might have saved it.
players-unstaked = Money leaves out { games } with no stake.
players-bad-stakes = The stake of { games } has no clear meaning, such as `{ $stake }`, and is left out. Write it as 1000 or 2.5, or give --stake.
violations-none = No findings in any game.
violations-slips = Slips of the pen in the records: { $slips }. They are counted against no player.
left-out = Not counted: { $invalid } with errors, { $unfinished } unfinished. The command nardy check explains each, and --include-invalid counts faulty games that have a result.
left-out-mendable = The command nardy fix can mend { $count } of them, and --fix counts those without changing a file.
left-out-slip = { $code }, can be mended
left-out-of-csv = not counted: { games } with errors or no result. The other formats list them
left-out-more = Not listed here: { games } more.
dice-fair = The dice look fair: nothing in these { $rolls } rolls is beyond chance.
dice-suspicious = The dice look suspicious: fair dice would give rolls like these in fewer than 1 in 20 such reports.
dice-too-few = Too few rolls to tell: the tests need { $needed }, and there are { $rolls }.
dice-biased = No verdict on the dice: this sample is biased, so even fair dice would look odd in it.
dice-bias-mars = Only games that ended in a mars are here, and their winners rolled more doubles than usual. Test all the games instead.
dice-bias-one-sided = These are only one player's wins, or only its losses, and winners roll more doubles. Test all the games instead.
dice-bias-passes = The records leave out { $turns } { $turns ->
        [one] pass
       *[other] passes
    }. Passes are more often doubles, so this biases the sample against them.
dice-player-doubles = { $name } rolled { $share } doubles in { $rolls } rolls, where fair dice give 16.7%.
dice-player-repeats = Of the { $rolls } rolls of { $name }, { $share } repeat the roll before, where fair dice give 5.1%.
dice-player-uneven = The { $rolls } rolls of { $name } are spread too unevenly over the 21 possible ones.
dice-caution = This is evidence, not proof. Games that were entered twice (try --dedupe) or picked by their result can do the same.
dice-everyone = Everyone
dice-verdict = { $verdict ->
        [odd] odd
        [few] too few
        [biased] biased
       *[fair] fair
    }
dice-method = Fair dice give 16.7% doubles, and 5.1% rolls that repeat the one before. Each p is the chance that they stray this far: in doubles, over all 21 rolls, and in repeats. With many players some p is small by chance, and the verdicts allow for that. Each game's first roll is left out.
dice-faces = Faces
dice-faces-note = Fair dice would show each about { $expected } times.
dice-rolls = The 21 rolls
dice-rolls-note = Fair dice would give each double about { $double } times, and each other roll about { $other }.

## Analysis

analysis-title = Long nardy analysis
analysis-caveat = These are a model's estimates, not facts. It wins about 9 games in 10 against a rule-of-thumb player and has not been measured against strong people, so treat losses under 0.02 as matters of taste. Equity is expected points without the cube, from -2 to 2. The error rate is the equity lost in an average unforced turn, and luck is the equity that the rolls gave.
analysis-no-turns = There are no turns to rate.
analysis-no-result = The game has no result.
analysis-better = { $who } played better.
analysis-level-play = The sides played about equally well.
analysis-luckier = { $who } had the better dice.
analysis-level-luck = The dice were about even.
analysis-illegal = Turn { $turn } is illegal ({ $code }) and is not rated: { $message }.
analysis-fault = The record has an error ({ $code }): { $message }.
analysis-stopped = The analysis stops after turn { $turn }.
analysis-costly = Turn { $turn }, { $who }, { $dice }: { $grade ->
        [blunder] a blunder
        [mistake] a mistake
       *[good] an inaccuracy
    } that cost { $loss }
analysis-played = played { $play }
analysis-best = best { $play }
analysis-not-rated = illegal
analysis-mars-suffered = Where the mars was lost
analysis-mars-slipped = Where the mars slipped away
analysis-mars-rose = { $who } began with a { $from } risk of a mars, and ended with { $to }.
analysis-mars-fell = { $who } had a { $from } chance of a mars after turn { $turn }, and ended with { $to }.
analysis-dice = The dice
analysis-plays-of = { Side }'s plays
analysis-other = The model's second thoughts, and illegal moves
analysis-mars-play = The costliest play was turn { $turn }, { $dice }: { $made } left the chance of the mars at { $chance }, where { $best } would have left it at { $best_chance }.
analysis-mars-blameless = No single play of { Side }'s made a real difference to it.
analysis-turns = Every turn
analysis-cube = The cube
analysis-cube-misused = The cube was misused, so no decision about it is graded.
analysis-cube-move = Before turn { $turn }, { $who } { $made ->
        [double] doubled
        [take] took
        [beaver] beavered
        [drop] dropped
       *[no-double] did not double
    }: { $grade ->
        [blunder] a blunder that cost { $loss }
        [mistake] a mistake that cost { $loss }
        [good] an inaccuracy that cost { $loss }
       *[right] the right choice
    }. The doubler has { $no_double } with no double, { $double_take } after a take, and +1 after a drop.
analysis-cube-run = It missed this double on { $count } turns, from { $first } to { $last }, and that one cost most.
analysis-resignation = The resignation
analysis-resigned = { $who } resigned too much: { $grade ->
        [blunder] a blunder
        [mistake] a mistake
       *[good] an inaccuracy
    } that cost { $loss }. Playing on was worth { $play_on }, and resigning { $conceded }.
match-before = Match to { $length }: { $white }, { $black }.{ $crawford ->
        [yes] {" "}This is the Crawford game.
       *[no] {""}
    }
match-after = { $name } wins the match { $score }.
mistakes-title = The costliest plays
mistakes-title-of = The costliest plays of { $name }
mistakes-none = No play lost anything.
mistakes-question = { Side } to play { $dice }
mistakes-cube = { Side } holds the cube at { $value }.
mistakes-reveal = Show the play made and the best one
analysis-rating-note = The rating is 500 times the equity lost in an average decision, with its 95% interval. Less is better.
analysis-by-stage = The rating by stage
analysis-odd-luck = { $name }'s luck is { $score } standard errors { $way ->
        [good] above
       *[bad] below
    } that of fair dice. They would do that to anyone in fewer than one such report in 50.
viewer-title = Long nardy, turn by turn
viewer-first = First turn
viewer-previous = Previous turn
viewer-next = Next turn
viewer-last = The end
viewer-mistake = Next mistake
viewer-earlier-mistake = Previous mistake
viewer-worst = { Side }'s worst
viewer-games = Games
viewer-stopped = The rest of the game cannot be replayed.
viewer-action = { Side } { $action ->
        [double] doubles to { $value }
        [take] takes
        [beaver] beavers
        [drop] drops
        [forfeit] forfeits
       *[resign] resigns
    }
viewer-verdict = { $grade ->
        [best] The best play.
        [forced] The only play.
        [illegal] An illegal move, which is not rated.
        [blunder] A blunder that cost { $loss }.
        [mistake] A mistake that cost { $loss }.
       *[good] An inaccuracy that cost { $loss }.
    }
viewer-mended = The record has { $slips ->
        [one] a slip
       *[other] { $slips } slips
    } of the pen, which the rest of the game proves. The game is shown as mended.
viewer-mend-changed = A slip is mended here: the record has `{ $written }` for `{ $meant }`.
viewer-mend-added = A slip is mended here: the record leaves out `{ $meant }`.
viewer-mend-removed = A slip is mended here: the record has `{ $written }` twice.
viewer-flip = Flip
viewer-made = the move made
viewer-best = the best play
viewer-pips = pips
viewer-remark = Remark: { $text }
column-choice = Choice
column-interval = Interval
column-decisions = Decisions
column-best-plays = Best plays
column-error-rating = Rating
column-opening = Opening
column-middle = Middle
column-ending = Ending
column-cube-decisions = Decisions
column-cube-errors = Errors
column-cube-loss = Equity lost
column-luck-a-game = Luck a game
column-luck-score = Standard errors
graph-win = White wins
graph-mars = White wins a mars
graph-marsed = Black wins a mars
graph-axis = Turn (rings mark the costliest plays)

## Table headings

column-figure = Figure
column-count = Count
column-share = Share
column-player = Player
column-opponent = Opponent
column-side = Side
column-games = Games
column-game = Game
column-won-lost = Won–lost
column-mars = Mars
column-points = Points
column-net = Net
column-per-game = Net a game
column-matches = Matches won
column-walkovers = Won by walkover
column-reported = Games not checked
column-match-results = Matches not checked
column-money = Money
column-turns = Turns
column-doubles = Doubles
column-passes = Passes
column-pips-lost = Pips lost to blocks
column-given = Given
column-of-wins = Of wins
column-suffered = Suffered
column-of-losses = Of losses
column-checkers-off = Checkers off
column-not-home = Not home
column-roll = Roll
column-rolls = Rolls
column-face = Face
column-p-doubles = p, doubles
column-p-rolls = p, rolls
column-p-repeats = p, repeats
column-verdict = Verdict
column-play = Play
column-position = Position after it
column-starter-won = Starter won
column-code = Finding
column-errors = Errors
column-warnings = Warnings
column-findings = In all
column-where = Where
column-why = Why
column-error-rate = Error rate
column-mistakes = Mistakes
column-blunders = Blunders
column-luck = Luck
column-value = Value
column-equity = Equity
column-win = Win
column-win-mars = Win mars
column-lose-mars = Lose mars
column-cause = Cause
column-swing = Sum of swings, %
column-turn = Turn
column-best = Best
column-loss = Loss
column-white-wins = White wins

## Layouts

cross-table-read = { $file }: the results were taken from its cross-table
layout-found = { $file }: read by a layout that the rules bear out. `nardy inspect` shows it
layout-toml = cannot read the layout: { $words }
layout-holes = `{ $pattern }` cannot be used here. A pattern under this key has one of: { $allowed }
layout-no-roll = the layout does not say where the rolls are. Give `dice` under `[fields]`, or `roll` under `[lines]`
layout-no-steps = the layout does not say where the steps are. Under `[fields]` give `from` with `to` or `die`, or `board`. For text or a `move` field, give `step` under `[lines]`
assumed-no-names = not every player's name was found, as `{ $text }` was not understood
assumed-no-names-help = name them above the game, as in `White: north` and `Black: south`. For a log, give `white` and `black` in a layout
assumed-likely-names = the players' names are the likeliest that the record has, as `{ $text }` was not fully understood
assumed-likely-names-help = name them above the game, as in `White: north` and `Black: south`
assumed-listed-first = the player who is named first is taken to be White, as no colour was understood beside `{ $text }`
assumed-listed-first-help = write `White: north` and `Black: south`, or give `[sides]` in a layout
assumed-first-is-white = the first to move is taken to be White, as `{ $text }` was not understood
assumed-first-is-white-help = write `White: north` and `Black: south` above the game
assumed-sender-colour = the colour in `{ $text }` is taken to be that of the player who wrote it
assumed-sender-colour-help = write `White: north` and `Black: south` above the game
assumed-mentioned-starter = `{ $text }` was not fully understood, and is taken to say who moves first
assumed-mentioned-starter-help = write `First move: Black` above the turns, or the side before each roll
assumed-no-cube = `{ $text }` is taken for a remark and no double, as no answer to it was found
assumed-no-cube-help = write the answer below it, as in `Black takes` or `Black drops`
assumed-undeclined = `{ $text }` is taken for a name as it stands, though the verb before it may have changed its ending
assumed-undeclined-help = write `north - south 5:3`, or join the two spellings with `--aliases`
assumed-rules = the game is judged by the default rule book, as `{ $text }` was not understood
assumed-rules-help = write `Rules: classic` or `Rules: sport`, or give `--rules`
syntax-other-hand = this line and others below it look like turns, but are written unlike the rest of the file
syntax-other-hand-help = if they are a game, put it in a file of its own. `nardy inspect` shows how this file was read
syntax-passed-over = cannot read `{ $text }`, and the game is not legal without it
syntax-passed-over-help = if it is a turn or a part of one, write it as the others are written. If it is a remark, take it out to see the fault
syntax-no-start = the record begins in the middle of a game, at `{ $text }`
syntax-no-start-help = add the turns before it, or a `Position` tag. If a log has very many games open at once, sort it by game
syntax-other-board = the logged board does not follow from the board before it and this turn
syntax-other-board-help = look for a row that is missing or out of order. `nardy inspect` shows how the boards were read
no-layout-no-play = no rolls and moves were found in this file: no numbers in it fit others as steps fit their dice
no-layout-no-play-help = each turn needs both its dice and its points, as in `6-5: 24/18 18/13`. `nardy inspect` shows what was found
no-layout-few-turns = this file is in no known form, and has too few turns to show how it writes them
no-layout-few-turns-help = 12 legal moves are needed. Write turns as in `6-5: 24/18 18/13`, or give `--layout`. `nardy inspect` shows what was found
no-layout-no-game = this file has rolls and steps, but they do not make a game of long nardy
no-layout-no-game-help = turns may be missing or out of order, or the points may be numbered in an unknown way. `nardy inspect` shows what was found
no-layout-backgammon = the moves in this file are those of short backgammon
no-layout-backgammon-help = nardy referees only long nardy. `nardy inspect` shows what was found
no-layout-two-readings = this file can be read in two ways, which give different games
no-layout-two-readings-help = choose one with `--layout`. `nardy inspect --format layout` writes one to start from
no-layout-xml = this file is XML, in which no games were found
no-layout-xml-help = convert it to JSON, as in `xq . FILE | nardy check`. `nardy inspect` shows what was found
no-layout-yaml = this file is YAML, in which no games were found
no-layout-yaml-help = convert it to JSON, as in `yq . FILE | nardy check`. `nardy inspect` shows what was found
no-layout-sql = this file is SQL, in which no games were found
no-layout-sql-help = load it into a database that has its tables, and write the table of moves as CSV, as in `sqlite3 -csv -header :memory: '.read FILE' 'SELECT * FROM moves' | nardy check`. `nardy inspect` shows what was found

## nardy inspect

inspect-one-file = `--format layout` describes one file. Name only one
inspect-layout-title = How nardy reads { $file }. Correct it if need be, and pass it with --layout.
inspect-layout-guess = nardy could not read { $file }, and this is its nearest guess. Correct it, and pass it with --layout.
inspect-form-text = Text
inspect-form-table = A table
inspect-form-objects = JSON or key=value
inspect-known-form = { $form }. It is in a form that nardy knows, and has { games }.
inspect-protocol = { $form }. It is a protocol, whose results are found by their shape, and has { games }.
inspect-found-layout = { $form }. It is read by a layout that the rules bear out, and has { games }.
inspect-given-layout = { $form }. It is read by the layout that was given, and has { games }.
inspect-nothing = { $form }. It was not read: { $cause }. Below is the nearest guess, which `--format layout` writes for you to correct.
inspect-start-only = Only the start of the file was looked at.
inspect-falling = falls from the head on { $head }
inspect-rising = rises from the head on { $head }
column-inspect-first-game = First game
column-inspect-numbering = Numbering
column-inspect-field = Field
column-inspect-event = Event
column-inspect-line-kind = Kind of line
column-inspect-role = Read as
column-inspect-example = Example
column-inspect-count = Count
column-inspect-spelling = Spelling
column-inspect-first-turns = First turns, in each side's own numbering
column-inspect-line = Line
inspect-role-none = not used
inspect-role-game = which game
inspect-role-number = turn number
inspect-role-player = who moves
inspect-role-event = type of event
inspect-role-dice = dice
inspect-role-from = from
inspect-role-to = to
inspect-role-die = die of a step
inspect-role-move = steps
inspect-role-text = text with turns
inspect-role-board = board
inspect-role-white = White
inspect-role-black = Black
inspect-role-winner = winner
inspect-role-order = order of rows
inspect-role-name = player's name
inspect-role-id = id
inspect-role-colour = colour or seat
inspect-role-result = result
inspect-role-tag = tag
inspect-role-turn = roll and move
inspect-role-roll = roll
inspect-role-step = step
inspect-role-repeat = repeated step
inspect-role-players = names a player
inspect-role-statement = about the game
inspect-role-skip = not played
inspect-role-undo = takes back a step
inspect-role-undo-move = takes back a move
inspect-role-double = double
inspect-role-take = take
inspect-role-beaver = beaver
inspect-role-drop = drop
inspect-role-resign = resignation
inspect-role-forfeit = forfeit
