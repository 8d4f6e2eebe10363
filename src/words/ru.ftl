# Everything that nardy says in Russian. Capitalised messages are building blocks that read the caller's $side.

Side = { $side ->
        [white] белые
       *[black] чёрные
    }
SideOf = { $side ->
        [white] белых
       *[black] чёрных
    }

## Sides, games and counts

side = { $side ->
        [white] Белые
       *[black] Чёрные
    }
initial = { $side ->
        [white] Б
       *[black] Ч
    }
off = выброс
pass = пас
or = или
error = ошибка
warning = предупреждение
note = примечание
games = { $games } { $games ->
        [one] партия
        [few] партии
       *[many] партий
    }
game-number = партия { $game }
game-players = { $game }, { $white } — { $black }
turn-number = ход { $turn }
row-number = ход { $row } { SideOf }
outcome = { Side } выигрывают { $kind ->
        [mars] марсом
       *[oin] оином
    } ({ $points } { $points ->
        [one] очко
        [few] очка
       *[many] очков
    }){ $end ->
        [resignation] : соперник сдался
        [drop] : соперник отказался от удвоения
        [forfeit] : техническая победа
       *[none] {""}
    }
outcome-draw = ничья

## Findings about a move, each with the label of its underline

empty-point = { $count ->
        [0] { Side } пошли с пункта { $point }, но их шашек там нет
       *[other] { Side } взяли с пункта { $point } больше шашек, чем там стоит
    }
empty-point-label = { $count ->
        [0] на пункте { $point } нет их шашек
       *[other] на пункте { $point } только { $count }
    }
wrong-distance = { Side } не могут сыграть { $written } при броске { $dice }
wrong-distance-label = { $pips ->
        [0] это не ход вперёд
        [one] здесь { $pips } пункт
        [few] здесь { $pips } пункта
       *[many] здесь { $pips } пунктов
    }
wrong-distance-all-label = эти шаги не складываются в бросок { $dice }
blocked-point = { Side } сыграли { $written }, но пункт { $point } занят соперником
blocked-stop = { Side } сыграли { $written }, но по пути пришлось бы встать на занятый пункт { $point }
blocked-point-label = на пункте { $point } стоят { Side }
early-bear-off = { Side } начали выброс, не заведя все шашки в дом
early-bear-off-label = вне дома ещё { $away } { $away ->
        [one] шашка
        [few] шашки
       *[many] шашек
    }
bear-off-overshoot = { Side } выбросили шашку с пункта { $point } заром { $die }, хотя есть шашка на пункте { $rearmost }
bear-off-overshoot-label = заром { $die } эту шашку выбросить нельзя
head-limit = { Side } сняли с головы { $taken } шашки, а можно только { $allowed }
head-limit-label = лишняя шашка с головы
six-block = { Side } выстроили шесть пунктов подряд, с { $first } по { $last }, и заперли соперника
six-block-label = этот ход замыкает заслон
six-block-midway-label = заслон возникает посреди этого хода
incomplete-move = { Side } сыграли только { $die } из { $dice }, хотя можно сыграть оба зара
incomplete-move-label = зар { $die } не сыгран
incomplete-double = { Side } сделали { $played } { $played ->
        [one] шаг
        [few] шага
       *[many] шагов
    } на куше { $dice }, хотя можно сделать { $possible }
incomplete-double-label = не сыграно шагов: { $left }
incomplete-pass = { Side } пропустили ход при броске { $dice }, хотя ход есть
incomplete-pass-label = ход был
smaller-die = { Side } сыграли { $low } из { $dice }, хотя можно было сыграть { $high }
smaller-die-label = это младший зар

## Findings about a game

opening-tie = в розыгрыше выпало поровну, { $dice }, а переброса нет
wrong-starter = { Side } пошли первыми, хотя проиграли розыгрыш: { $low } против { $high }
opening-dice = { Side } начали с { $dice }, хотя в розыгрыше выпало { $thrown }
opening-double = { Side } начали с { $dice }, но зары розыгрыша не бывают кушем
out-of-turn = { Side } пошли два раза подряд, хотя у соперника был ход при любом броске
play-after-end = { Side } сделали ход после конца партии
result-koks = записан кокс, которого в длинных нардах нет
result-winner = записано, что выиграли { Side }, но партия закончилась иначе
result-draw = записана ничья, но в партии есть победитель
result-kind = { $kind ->
        [mars] записан марс, но проигравший уже выбросил шашек: { $off }
       *[oin] записан оин, но партия закончилась не им
    }
result-points = записано { $stated } { $stated ->
        [one] очко
        [few] очка
       *[many] очков
    }, а партия стоит { $points }
result-label = по ходам выходит: { $result }
cube-not-owner = { Side } удвоили, хотя куб у соперника
cube-not-on-roll = { Side } удвоили не в свой ход
cube-before-opening = { Side } удвоили до первого хода, а он играется зарами розыгрыша
cube-crawford = { Side } удвоили в партии Кроуфорда
cube-unstated-crawford = { Side } удвоили там, где по правилу Кроуфорда нельзя. В матче не указано ни `Crawford "On"`, ни `"Off"`
cube-beaver-in-match = { Side } объявили бивер, а в матче он не разрешён
cube-value = { Side } удвоили до { $written }, а куб должен стать { $due }
cube-unanswered = { Side } удвоили, а соперник не принял и не отказался
cube-no-offer = { Side } ответили на удвоение, которого не было
cube-own-offer = { Side } ответили на собственное удвоение
cube-after-end = { Side } удвоили после конца партии
cube-too-high = после этого удвоения куб больше { $limit }, а такие очки сосчитать нельзя
wrong-score = записан счёт { $written }, а после прошлых партий он { $due }
match-over = при таком счёте матч уже выигран
match-both-won = матч до { $length } не может закончиться со счётом { $score }: он кончается, когда столько наберёт один из игроков
match-unfinished = при счёте { $score } матч до { $length } ещё никто не выиграл
match-winner = победителем записан игрок { $name }, но счёт { $score }
match-other-sheet = в протоколе у этого матча счёт { $here }, а по бланку он закончился { $there }
match-other-protocol = эта партия заканчивает матч со счётом { $here }, а в протоколе стоит { $there }
match-other-help = если это два разных матча, укажите у каждого свой тур или свою дату
other-variant = в записи сказано, что это «{ $text }», а не длинные нарды
not-long-nardy = это короткие нарды, а не длинные
too-large = в партии больше 10 000 ходов или 4 МиБ текста
unfinished = запись обрывается до конца партии, и победитель не назван
ended-early = { Side } названы победителем, хотя партия не доиграна
missing-roll = перед этим ходом не записан ход { SideOf }, он засчитан как пас
step-order = ход { SideOf } правильный, но в записанном порядке его шаги сделать нельзя

## Что принято по умолчанию и как указать это явно

assumed-starter = принято, что первыми ходят белые: текст «{ $text }» не понят
assumed-starter-help = напишите над ходами «Первый ход: чёрные» или ставьте цвет перед каждым броском. В таблице или JSON назовите это поле «Цвет» или `side`
assumed-names = принято, что играют те же, что и в прошлой партии: текст «{ $text }» не понят
assumed-names-help = назовите игроков над партией: «Белые: Север» и «Чёрные: Юг». Перед примечанием ставьте #
assumed-colours = не сказано, кто каким цветом играет, поэтому белыми считается «{ $text }», чей ход первый
assumed-colours-help = добавьте поля `white` и `black`, или `white_id` и `black_id`, или `side` в каждом ходе
assumed-match = принято, что партия сыграна вне матча: его длина «{ $text }» не понята
assumed-match-help = напишите, до скольких очков идёт матч: «Матч: 7»
assumed-crawford = принято, что правило Кроуфорда не действует: значение «{ $text }» не понято
assumed-crawford-help = напишите «Кроуфорд: да» или «Кроуфорд: нет»
assumed-jacoby = принято, что правило Джекоби не действует: значение «{ $text }» не понято
assumed-jacoby-help = напишите «Джекоби: да» или «Джекоби: нет»
assumed-variant = принято, что это длинные нарды: вариант «{ $text }» неизвестен
assumed-variant-help = напишите «Вариант: длинные нарды» или уберите этот заголовок
assumed-result = значение «{ $text }» не понято и в результате не учтено
assumed-result-help = победителя указывайте цветом или именем, а марс — словами «да» или «нет»
assumed-day-first = таблица превратила счёт в дату «{ $text }», и число месяца принято за очки первого игрока
assumed-day-first-help = задайте столбцу текстовый формат и введите счёт заново или добавьте столбец «Победитель»
assumed-two-games = партия «{ $text }» записана в файле дважды, как результат и с ходами, и считается за две
assumed-two-games-help = укажите игроков рядом с ходами и уберите эту партию из таблицы результатов

## What cannot be read, and how to write it

syntax-text = не удаётся прочитать «{ $text }»
syntax-text-help = ход выглядит так: «9. Белые 5-2: 13/8 24/22», событие — так: «Чёрные сдаются». Перед примечанием поставьте #
syntax-no-dice = ожидались зары, а записано «{ $text }»
syntax-no-dice-help = запишите зары, а за ними весь ход в той же строке: «5-2: 13/8 24/22»
syntax-die = в «{ $text }» есть зар не от 1 до 6
syntax-die-help = запишите два выпавших числа, например «5-2»
syntax-move = не удаётся прочитать «{ $text }» как часть хода
syntax-move-help = пишите, откуда и куда идёт шашка: «13/8», «24/21(2)», «3/выброс», а если хода нет — «пас». Перед примечанием поставьте #
syntax-point = в «{ $text }» назван пункт, которого нет на доске
syntax-point-help = пункты нумеруются от 1 до 24, а выброс пишется как «выброс» или 0
syntax-blot = в записи «{ $text }» не хватает числа
syntax-blot-help = впишите число вместо вопросительного знака
syntax-side = «{ $text }» — не цвет и не имя игрока
syntax-side-help = пишите «Белые» или «Чёрные» либо назовите игроков над партией: «Белые: Север»
syntax-no-side = из «{ $text }» не ясно, о ком речь
syntax-no-side-help = назовите сторону: «Чёрные сдаются» или «Результат: Белые»
syntax-dice-or-segment = «{ $text }» может быть и частью этого хода, и зарами следующего
syntax-dice-or-segment-help = у второго хода в строке ставьте двоеточие в зарах или после них: «3:1 24/20» или «3-1: 24/20»
syntax-unknown-move = ход в «{ $text }» неизвестен, а партия продолжается
syntax-unknown-move-help = впишите сделанный ход. Вопросительные знаки допустимы только для броска перед сдачей
syntax-tag = не удаётся прочитать заголовок «{ $text }»
syntax-tag-help = заголовок выглядит так: [Белые "Север"] или «Белые: Север»
syntax-opening = не удаётся прочитать розыгрыш «{ $text }»
syntax-opening-help = пишите так: «Розыгрыш: белые 5, чёрные 2»
syntax-pairing = из «{ $text }» непонятно, кто выиграл
syntax-pairing-help = пишите так: «Север — Юг 5:3», при неявке «Север — Юг +:-», без пары «Север — свободен»
syntax-result = не удаётся прочитать результат «{ $text }»
syntax-result-help = пишите так: «Результат: Белые», «Результат: Чёрные, марс», «Результат: 2-0» или «Результат: ничья»
syntax-numbering = нумерации «{ $text }» не существует
syntax-numbering-help = пишите own, white-24, black-24, rising, white-1 или black-1 либо уберите этот заголовок
syntax-score = не удаётся прочитать счёт «{ $text }»
syntax-score-help = пишите счёт перед партией, начиная с белых: «2-1»
syntax-comment = комментарий «{ $text }» не закрыт
syntax-comment-help = закройте его фигурной скобкой
syntax-not-json = «{ $text }» стоит среди партий в JSON, но это не партия
syntax-not-json-help = пишите по одному объекту JSON на партию и ничего между ними
syntax-json = это не партия в JSON: { $cause }
json-cause = { $kind ->
        [cut] текст оборван
        [comma] не хватает запятой или закрывающей скобки
        [colon] не хватает двоеточия
        [value] здесь должно стоять значение
        [key] имя поля должно быть в двойных кавычках
        [trailing] лишняя запятая перед скобкой
        [escape] недопустимый знак после обратной косой черты
        [number] неверно записано число
        [control] строка в кавычках не закрыта или содержит служебный знак
        [type] в поле `moves` должен быть список объектов
        [missing] нет поля `moves`
        [duplicate] поле `moves` встречается дважды
       *[other] запись повреждена ({ $words })
    }
syntax-json-help = партия — это объект со списком moves, где у каждого хода есть side, dice и steps
syntax-json-move = не удаётся прочитать ход у «{ $text }»
syntax-json-move-help = у хода есть "dice":[6,5] и "steps":[[24,18],[18,13]] либо action: double, take, drop, resign или forfeit
syntax-field = у этого броска нет хода, а поле «{ $cause }» неизвестно
syntax-field-help = если ход записан в нём, назовите его «Ход», `move` или `steps`, либо заведите «Откуда» и «Куда». Если хода не было, напишите «пас» или `[]`
syntax-misplaced = «{ $text }» похоже на бросок с ходом, но стоит там, где ходы не читаются
syntax-misplaced-help = пишите каждый ход отдельной строкой. Перед примечанием ставьте #
syntax-tag-among-turns = «{ $text }» читается как имя игрока, но стоит посреди партии
syntax-tag-among-turns-help = события пишутся так: «Чёрные удваивают», «Чёрные сдаются». Перед примечанием ставьте #
syntax-unsorted = эти строки продолжают партию, которую пришлось закрыть: между ними слишком много других
syntax-unsorted-help = отсортируйте журнал по партиям. Одновременно могут быть открыты не более 10 000 партий
syntax-no-reading = большинство ходов этой партии не подходит ни под одну известную нумерацию пунктов, поэтому она не проверяется
syntax-no-reading-help = ходы должны идти по порядку и относиться к одной партии. Нумеруйте пункты от 24 на голове до 1: «6-5: 24/18 18/13»
rules-tag-help = пишите «Правила: classic» или «Правила: sport» либо задайте правила через --rules
position-tag-help = пишите «Позиция: 24x14 13 | 24x15», каждую сторону в её нумерации
bad-dice = «{ $text }» — не бросок: нужны два числа от 1 до 6, например 6-5
bad-move = «{ $text }» — не ход: пишите, откуда и куда идёт шашка (пункты от 1 до 24), например 24/18 18/13, или «пас»
bad-position = позиция — это пункты белых, черта и пункты чёрных, например «24x14 13 | 24x15». Пустая сторона пишется как «-»
bad-stack = «{ $text }» — не пункт от 1 до 24 с числом шашек, как 13 или 24x14
too-many-checkers = у { SideOf } больше 15 шашек
shared-point = обе стороны стоят на одном пункте: { $white } у белых — это { $black } у чёрных
empty-board = на доске нет ни одной шашки
unknown-book = свода правил «{ $text }» нет (есть { $known })
unknown-option = настройки правил «{ $text }» нет (есть { $known })
unknown-value = у { $option } нет значения «{ $text }» (есть { $known })
did-you-mean = { $message }. Может быть, «{ $guess }»?

## The rule behind each code

rule-empty-point = ходить можно только своими шашками и только с тех пунктов, где они стоят
rule-wrong-distance = каждый зар двигает одну шашку вперёд ровно на выпавшее число, а куш даёт четыре таких шага
rule-blocked-point = пункт занят, даже если на нём одна шашка соперника. На него нельзя ни встать, ни остановиться между двумя зарами
rule-early-bear-off = выброс начинается, только когда все шашки заведены в дом
rule-bear-off-overshoot = зар выбрасывает шашку с пункта своего номера, а с младшего пункта — только если дальше шашек нет
rule-head-limit = за ход с головы снимают одну шашку. Пока там все 15, вторую можно снять { $head ->
        [three] на 6-6, 4-4 и 3-3
        [opposing] на куше, которому мешает голова соперника
       *[unplayable] на куше, который нельзя сыграть одной шашкой целиком
    }
rule-six-block = нельзя занимать шесть пунктов подряд на пути соперника { $check ->
        [step] даже посреди хода
       *[turn] к концу хода
    }, { $release ->
        [home] пока ни одна его шашка не дошла до дома и не все прошли заслон
       *[ahead] пока впереди заслона нет ни одной его шашки
    }
rule-incomplete-move = ход должен быть полным: нужно сыграть столько заров, сколько возможно, даже себе во вред
rule-smaller-die = если можно сыграть любой зар, но не оба, { $larger ->
        [on] нужно играть старший
       *[off] эти правила разрешают любой, но во многих клубах требуют старший
    }
rule-syntax = каждая строка, похожая на ход, должна читаться, а на заре бывает от 1 до 6
rule-opening-tie = в розыгрыше каждый бросает по одному зару, а при равенстве бросают снова
rule-wrong-starter = первым ходит тот, у кого в розыгрыше выпало больше
rule-opening-dice = при opening=play первый ход играют зарами розыгрыша
rule-out-of-turn = стороны ходят по очереди, а пропускают ход, только когда ходить нечем
rule-play-after-end = партия кончается, когда сторона выбросила последнюю шашку, сдалась, получила техническое поражение или отказалась от удвоения
rule-wrong-result = победа — это оин (1 очко) или марс (2 очка), если соперник не выбросил ни одной шашки. Очки умножаются на куб
rule-cube-misuse = удваивать можно перед своим броском, если куб не у соперника и это не партия Кроуфорда. Соперник принимает или отказывается
rule-wrong-score = у матча один счёт: он переходит из партии в партию, пока один из игроков не наберёт нужные очки
rule-not-long-nardy = в длинных нардах все шашки начинают с головы и их не бьют, поэтому эта партия не проверяется
rule-too-large = партия длиннее 10 000 ходов или 4 МиБ не проверяется. Если это много партий, начните каждую строкой «Партия 2» или заголовками
rule-unfinished = это не идёт в статистику. Если игра закончилась, допишите строку вроде «Чёрные сдаются» или укажите итоговый счёт
rule-ended-early = она засчитана как сдача. Чтобы это было ясно, допишите строку вроде «Чёрные сдаются»
rule-missing-roll = при каком-то броске хода бы не было, так что ошибки может и не быть. Записывайте пропуски: «Чёрные 6-6: пас»
rule-step-order = если в журнале у каждого шага своё событие, шаг должен быть возможен в тот момент, когда он сделан. Возможно, сервер разрешает шаг раньше времени или путает порядок событий
rule-assumed = если в записи не сказано, кто начинает, кто играет и по каким правилам, берётся значение по умолчанию. Непонятый текст рядом мог говорить иное

## Around a finding

note-board = доска перед ходом, со стороны { SideOf }:
note-help = совет: { $help }
note-plain = примечание: { $note }
note-rule = правило ({ $book }): { $rule }
note-plays = допустимые ходы ({ $count }): { $plays }
note-house-rule = подсказка: возможно, так принято в клубе. Это не ошибка с { $flags }
note-impossible = примечание: записанная позиция невозможна, поэтому дальше партия не проверяется
note-stopped = примечание: дальше эта партия не проверяется
more-findings = примечание: в этой партии есть ещё замечания, которые не показаны: { $count }
summary = { games }, { $turns } { $turns ->
        [one] ход
        [few] хода
       *[many] ходов
    }: без ошибок — { $valid }, с ошибками — { $invalid }{ $warnings ->
        [0] {""}
       *[other] , предупреждений — { $warnings }
    }
summary-house-rule = Возможно, всё это — одно клубное правило: с { $flag } этих ошибок не будет.
explain-example = Например:
explain-finding = Вот что скажет `nardy check`:

## Slips of the pen

slip-message = { $message }. Похоже на описку
slip-label = описка может быть здесь
slip-label-missing = перед этим ходом, возможно, пропущен другой
mend-read = в строке { $line }, { $proof ->
        [proved] вероятно
       *[possible] возможно
    }, должно быть «{ $meant }»
mend-skip = перед строкой { $line }, { $proof ->
        [proved] вероятно
       *[possible] возможно
    }, { $turns ->
        [one] пропущен ход
       *[other] пропущены два хода
    } «{ $meant }»
mend-twice = строка { $line }, { $proof ->
        [proved] вероятно
       *[possible] возможно
    }, повторяет { $turns ->
        [one] предыдущий ход
       *[other] два предыдущих хода
    }
mend-swap = ход в строке { $line } и следующий, { $proof ->
        [proved] вероятно
       *[possible] возможно
    }, переставлены
mend-other-rolls = { $claim } (вместо { $dice } могло выпасть { $rolls })
slip-proved = { $claim }{ $turns ->
        [0] {""}
       *[other] . Тогда все остальные ходы ({ $turns }) сделаны по правилам
    }
slip-proved-among-others = { $claim }. Тогда все ходы, к которым нет своих замечаний, сделаны по правилам
slip-tie = подходит несколько исправлений ({ $mends }), поэтому не выбрано ни одно: { $claim }
slip-unproved = партия могла продолжаться и так, как записано, поэтому считается, что так и сыграли. Если это описка, то { $claim }
slip-unproved-tie = партия могла продолжаться и так, как записано, поэтому считается, что так и сыграли. Если это описка, подходит несколько исправлений ({ $mends }): { $claim }
note-no-mend = примечание: небольшим исправлением остаток партии объяснить нельзя
note-out-of-steps = примечание: поиск исправления дошёл до предела и ничего не нашёл
summary-mendable = Из партий с ошибками «nardy fix» может исправить { $count }.
fix-used = --fix: исправлено описок — { $slips }, партий — { $games }
fix-changed = «{ $written }» заменено на «{ $meant }»
fix-added = добавлено «{ $meant }»
fix-removed = удалено «{ $written }»
fix-to-change = замените «{ $written }» на «{ $meant }»
fix-to-add = добавьте перед этим ходом «{ $meant }»
fix-to-remove = удалите «{ $written }»
fix-cell = ячейка { $cell }
fix-field = поле «{ $field }»
fix-not-rewritten = { $file }: не все исправления можно записать в этот файл. Внесите их вручную по списку выше или выгрузите исправленные партии командой «nardy export --fix»
fix-original = { $file }: исходный файл сохранён как { $original }
fix-done = исправлено описок — { $slips }, партий — { $games }
fix-would-do = эти изменения исправили бы описок — { $slips }, партий — { $games }. Файлы не изменены
fix-not-replaced = не удаётся записать { $file }: { $cause }. Файл остался прежним
fix-left-out = { $file } не попал в вывод: его нельзя переписать и склеить с другими файлами
fix-joined-as-utf8 = кодировки файлов разные, поэтому вывод записан в UTF-8
fix-cannot-join = если склеить эти файлы, партии в них прочитаются иначе. Исправьте файлы по одному или с --in-place либо соберите партии командой «nardy export --fix»
fix-in-place-backup = { $file } — резервная копия или служебный файл, такие файлы не изменяются. Исправленную копию запишет --output
fix-nothing = исправлять нечего
fix-errors-remain = осталось партий с ошибками: { $games }. Подробности покажет «nardy check»
fix-unproved = есть возможные, но не доказанные исправления: { $count }. Их внесёт --unproved
fix-in-place-input = для --in-place нужны файлы: со стандартным вводом и с --output он не работает
remark-was = nardy fix: было { $written }
remark-added = nardy fix: это было пропущено
remark-twice = nardy fix: записано дважды: { $written }

## Files, filters and usage

skipped = пропущен { $file }: { $cause }
file-missing = такого файла или папки нет
file-forbidden = нет прав доступа
file-gzip = данные gzip оборваны или повреждены. Партии до этого места прочитаны
file-long-line = строка длиннее предела в 1 МиБ. Пишите каждый ход или каждую партию в JSON с новой строки
file-empty = файл пуст, партий в нём нет
file-no-games = партий не найдено. Ход выглядит так: «1. Белые 6-5: 24/18 18/13». Что в нём найдено, покажет `nardy inspect`
file-by-product = это резервная копия или служебный файл. Чтобы прочитать его, укажите его одного
file-no-room = на диске нет места
file-hidden = это скрытая папка. Чтобы прочитать её, укажите её явно
file-is-output = в него идёт вывод этой команды, поэтому он не читается
file-broken-link = это ссылка на то, чего нет
file-second-name = это ссылка на то, что читается под другим именем
file-document = это документ .{ $kind }. Сохраните его как обычный текст (.txt), а таблицу — как .xlsx или .csv
file-xml = это документ .xml. Если в нём партии, переведите его в JSON: `xq . ФАЙЛ | nardy check`
file-archive = это архив .{ $kind }. Распакуйте его и проверьте папку или передайте содержимое напрямую: `{ $command } ФАЙЛ | nardy check`
file-picture = это картинка (.{ $kind }). Наберите ходы в текстовом файле, по одному в строке: «6-5: 24/18 18/13»
file-old-office = это старый файл Office (.xls или .doc) или файл с паролем. Сохраните его как .xlsx, .csv или обычный текст
file-xg = это файл eXtreme Gammon (.xg). Экспортируйте матч оттуда в .mat
file-binary = это двоичный файл, а не текст. Сохраните партии как обычный текст, .csv, .xlsx или .mat
file-workbook = книга или zip-архив повреждены ({ $cause }). Возьмите другую копию или сохраните файл заново
file-large-workbook = в распакованном виде книга больше предела в 256 МиБ. Сохраните листы как .csv: для них предела нет
archive-damaged = архив оборван или повреждён. Возьмите другую копию или упакуйте файлы заново
archive-encrypted = файл защищён паролем. Распакуйте архив и проверьте папку
archive-unknown-method = этот метод сжатия не поддерживается: подходят Deflate, Deflate64, а в .7z ещё и LZMA. Распакуйте архив и проверьте папку
archive-repeated-names = в архиве есть файлы с одинаковыми именами, и читается только последний из них. Упакуйте их под разными именами
archive-hidden-folder = это скрытая папка. Чтобы прочитать её, распакуйте архив и укажите её явно
archive-long-list = оглавление архива больше предела в 500 000 файлов или 32 МиБ. Распакуйте архив и проверьте папку
archive-large-dictionary = для распаковки нужен словарь больше предела в 256 МиБ. Распакуйте архив и проверьте папку
archive-large-copy = для чтения нужна временная копия больше предела в 2 ГиБ. Распакуйте архив и проверьте папку
archive-no-room = не удалось записать временную копию, нужную для чтения. Освободите место в папке временных файлов или распакуйте архив
archive-too-deep = этот архив вложен в три других, а так глубоко nardy не заглядывает. Сначала распакуйте внешние
sheet-no-games = на этом листе нет партий
sheet-hidden = лист { $sheet } скрыт, но партии с него прочитаны наравне с остальными
files-unread = Не удалось прочитать { $files } { $files ->
        [one] файл, в котором
        [few] файла, в которых
       *[many] файлов, в которых
    } могут быть партии.
folder-no-games = ни в одном файле нет партий
filter-none = под фильтры не подошла ни одна партия (всего { games })
filter-nearest = игрока «{ $name }» нет. Самое похожее имя — «{ $nearest }»
filter-no-names = игрока «{ $name }» нет: в партиях не указаны имена
filter-undated = фильтр по дате пропускает партии без понятной даты: { $games }
filter-ambiguous-date = { $place }: в «{ $date }» не ясно, где день, а где месяц. Пишите 2026-03-14 или 14.03.2026
filter-unreadable-date = { $place }: «{ $date }» — не дата. Пишите 2026-03-14 или 14.03.2026
filter-repeats = отброшено повторов: { games }
export-left-out = не записана { $game }: в этом формате она проверялась бы иначе. Попробуйте --format jsonl
export-differs = { $game } записана с замечаниями, но по одним её ходам они не повторятся
output-is-input = { $file } — один из входных файлов, заменять его нельзя. Выберите для вывода другое имя
output-failed = не удаётся записать { $file }: { $cause }
output-kept = { $file } не записан, так как работа завершилась с ошибкой
reading-terminal = партии читаются с клавиатуры. Укажите файл или закончите ввод нажатием Ctrl-D (Ctrl-Z в Windows)
usage-stake = «{ $text }» — не сумма вроде 50 или 2,5
usage-encoding = кодировки «{ $text }» нет. Есть utf-8, utf-16le, utf-16be, windows-1251, koi8-r, cp866 и windows-1252
usage-one-table = в CSV помещается одна таблица: укажите --table один раз
usage-excel = --excel работает только с --format csv
usage-per-turn = --per turn работает только с --format jsonl или csv
usage-turn = { $game }: хода { $turn } нет, проверено ходов: { $turns }
usage-many-boards = на одной картинке помещается не больше { $limit } досок. Выберите нужные через --game и --turn
usage-game-over = в этой позиции партия окончена: { Side } выбросили все шашки
perft-many = предстоит сосчитать около 10^{ $power } листьев, а на 10^9 уходит несколько секунд
perft-too-many = листьев около 10^{ $power }, и счёт занял бы дни или годы. Задайте меньше ходов

## Boards and plays

board-start = Перед первым ходом.
board-of-position = Со стороны { SideOf }.
board-turn = Ход { $turn }: { Side } { $dice }: { $written }.
board-illegal = Этот ход не по правилам ({ $code }).
board-impossible = Такая позиция невозможна, поэтому показана доска перед ним.
board-numbering = Это нумерация { SideOf }, как на доске. В записи стоит { $written }.
board-best-play = Линиями показан лучший ход.
board-side = { $who }: { $pips } { $pips ->
        [one] пипс
        [few] пипса
       *[many] пипсов
    }, выброшено { $off }
moves-value = Оценка хода учитывает счёт матча, куб и правило Джекоби. Оин при нынешнем кубе равен 1.
moves-estimates = Шансы — это оценки модели.
moves-passed-over = Эти ходы отстали уже на глубине 1, и глубже не рассматривались:
moves-rollout = Каждый из этих ходов доигран с одними и теми же бросками (партий: { $games }). Его эквити лежит в пределах погрешности в 19 случаях из 20.
cube-action = { $action ->
        [double-take] удвоить, соперник принимает
        [double-pass] удвоить, соперник отказывается
        [too-good] играть на марс, не удваивая
       *[no-double] не удваивать
    }
cube-verdict = Бросают { Side }. Верно: { $action }.
cube-barred = { Side } удваивать не могут.
cube-cubeless = Без куба
cube-exact = Эквити вычислены точно, в матче — по таблице шансов на матч. Оин при нынешнем кубе равен 1.
cube-estimate = Эквити — это оценки модели. Оин при нынешнем кубе равен 1.
usage-cube-value = значение куба — это 2, 4, 8 и так далее
usage-score = счёт — это два числа, как в 3-5, и у обеих сторон очков должно быть меньше длины матча
usage-crawford = в партии Кроуфорда одного очка не хватает только одной стороне
usage-position-numbering = --position: в этой нумерации такая позиция невозможна
position-numbering = принято, что пункты пронумерованы как «{ $name }». Если это не так, укажите --numbering
position-backwards = в собственной нумерации стороны этот ход идёт назад. Вперёд он идёт с --numbering { $name }
position-lacks = у { SideOf } не хватает шашек: { $count }. Они считаются выброшенными, хотя другие ещё не в доме. Всего у стороны 15 шашек
dispute-legal = Ход { SideOf } { $dice }: { $written } — по правилам.
dispute-illegal = Ход { SideOf } { $dice }: { $written } — не по правилам.
usage-rollout = доигрывается один ход: добавьте --turn N
usage-turn-format = --turn работает с --format text, json или jsonl. На странице допишите к адресу #turn-N
moves-heading = У { SideOf } { $plays } { $plays ->
        [one] способ
        [few] способа
       *[many] способов
    } сыграть { $dice }.

## Statistics

stats-title = Длинные нарды: статистика
stats-counted = Всего { games }, учтено { $counted }{ $unverified ->
        [0] .
       *[other] , из них с ошибками и потому не подтверждено { $unverified }.
    }
stats-reported = Без проверки: { games }. Ходы не записаны, результат учтён так, как он указан.
stats-match-results = Без проверки: { $matches } { $matches ->
        [one] матч
        [few] матча
       *[many] матчей
    }, известен только счёт.
stats-walkovers = Неявок: { $walkovers }.
stats-other-tables = Другие таблицы даёт --table ИМЯ: { $tables }. Все сразу: --table all.
ratings-line = Рейтинг: средний — 1500, перевес в 100 пунктов даёт примерно 64% побед.
ratings-filtered = С --player рейтинг считается только по отобранным партиям. Рейтинг игрока во всём клубе показывает --focus.
record-since = с { $date }
mars-count = Марсов: { $mars } из { $games }.
violations-line = Нарушения: ошибок — { $errors }, предупреждений — { $warnings }, описок — { $slips }.
code-with-words = { $code } ({ $code ->
        [empty-point] ход с пустого пункта
        [wrong-distance] ход не по зарам
        [blocked-point] ход на занятый пункт
        [early-bear-off] ранний выброс
        [bear-off-overshoot] выброс не с дальнего пункта
        [head-limit] лишняя шашка с головы
        [six-block] запрещённый блок из шести
        [incomplete-move] неполный ход
        [smaller-die] сыгран меньший зар
        [syntax] запись не прочитана
        [opening-tie] ничья в розыгрыше
        [wrong-starter] начал не тот игрок
        [opening-dice] первый ход не теми зарами
        [out-of-turn] ход вне очереди
        [play-after-end] ход после конца партии
        [wrong-result] неверный результат
        [cube-misuse] ошибка с кубом
        [wrong-score] неверный счёт матча
        [not-long-nardy] не длинные нарды
        [too-large] слишком длинная запись
        [unfinished] не доиграно
        [ended-early] победа до конца партии
        [missing-roll] не записан ход
        [assumed] запись понята с допущением
        [step-order] неверный порядок шагов
       *[other] замечание
    })
matches-order = Места определяют победы в матчах, затем: { $tiebreaks }.
matches-order-play-off = Места определяет достигнутая стадия плей-офф, а у остальных — победы в матчах, затем: { $tiebreaks }.
matches-order-knock-out = Места определяет стадия, до которой дошёл игрок.
tiebreak = { $tiebreak ->
        [buchholz] Бухгольц (сумма побед соперников)
        [median-buchholz] усечённый Бухгольц (без лучшего и худшего соперника)
        [berger] Бергер (сумма побед обыгранных соперников)
        [direct] личная встреча
       *[net-points] разница очков
    }
rounds-note = В каждом туре указан счёт игрока, а в скобках — номер соперника. +:− означает победу без счёта.
round-numbered = Тур { $number }
round-stage = 1/{ $pairs } финала
round-third-place = За 3-е место
round-final = Финал
bye = своб.
focus-place = Место: { $place } из { $players }.
focus-rating = Рейтинг: { $rating }, место по нему — { $rank } из { $players }.
focus-matches = Матчи: побед и поражений
focus-games = Партии: побед и поражений
focus-points = Очки: взято и отдано
focus-given = Поставлено марсов (доля в победах)
focus-suffered = Получено марсов (доля в поражениях)
focus-by-month = На конец каждого месяца, по всем партиям клуба с датой.
focus-won = { $kind ->
        [match] победа в матче
        [mars] победа, марс
       *[other] победа
    }
focus-lost = { $kind ->
        [match] поражение в матче
        [mars] поражение, марс
       *[other] поражение
    }
focus-drawn = ничья
focus-read = По всему клубу учтено: { games }{ $matches ->
        [0] .
       *[other] , матчей с одним счётом: { $matches }.
    }
usage-focus = --focus делает страницу для людей. Укажите --format text, markdown или html либо возьмите --player
heading-matches = Матчи
heading-by-points = По очкам
heading-rounds = По турам
heading-bracket = Сетка
heading-opponents = С каждым соперником
heading-last-games = Последние партии
heading-rating-by-month = Рейтинг по месяцам
column-byes = Без пары
column-buchholz = Бухгольц
column-median-buchholz = Усечённый Бухгольц
column-berger = Бергер
column-round = Стадия
column-winner = Победитель
column-loser = Проигравший
column-score = Счёт
column-date = Дата
column-result = Итог
column-matches-won-lost = Матчи
column-games-won-lost = Партии
column-rating-rank = Место по рейтингу
stats-nothing = Показывать нечего.
day = { $day } { $month ->
        [1] января
        [2] февраля
        [3] марта
        [4] апреля
        [5] мая
        [6] июня
        [7] июля
        [8] августа
        [9] сентября
        [10] октября
        [11] ноября
       *[12] декабря
    } { $year }
stats-left-out = Не учтено партий: { $games }. Причины указаны в конце.
heading-cross-table = Шахматка
heading-ratings = Рейтинг
heading-trend = По месяцам
heading-records = Рекорды
heading-read = Что прочитано
cross-table-note = В каждой строке — очки, которые игрок взял у соперника с номером столбца.
ratings-note = Истинный рейтинг лежит в пределах погрешности в двух случаях из трёх.
ratings-groups = Игроки делятся на группы, которые между собой не играли (групп: { $groups }). Сравнивать рейтинги можно только внутри группы.
trend-note = Разница очков у лидеров нарастающим итогом, на конец каждого месяца.
trend-undated = Сюда не вошли партии без понятной даты: { $games }.
record-players = { $winner } — { $loser }
record-winning-run = Больше всего побед подряд: { $value }
record-most-marses = Больше всего поставлено марсов: { $value }
record-quickest-mars = Самый быстрый марс: { $value } { $value ->
        [one] ход
        [few] хода
       *[many] ходов
    }
record-shortest-game = Самая короткая партия: { $value } { $value ->
        [one] ход
        [few] хода
       *[many] ходов
    }
record-longest-game = Самая длинная партия: { $value } { $value ->
        [one] ход
        [few] хода
       *[many] ходов
    }
record-biggest-win = Самый крупный выигрыш: { $value } { $value ->
        [one] очко
        [few] очка
       *[many] очков
    }
caution-repeats = Партий, которые ход в ход повторяют другие: { $games }. Они учтены ещё раз. Убрать повторы можно ключом --dedupe.
caution-repeats-among-first = Партий, которые ход в ход повторяют другие, среди первых { $limit }: { $games }. Они учтены ещё раз. Убрать повторы можно ключом --dedupe.
caution-unnamed = Учтено партий, где не назван один игрок или оба: { $games }. У такой стороны нет рейтинга и места среди названных игроков.
caution-namesakes = Возможно, { $name } и { $other } — один человек. Если так, запишите в файл эту строку и укажите его в --aliases: { $line }
aliases-form = каждая строка должна выглядеть так: «Имя = другое имя, ещё одно»
aliases-conflict = имя «{ $name }» уже отдано другому игроку
column-place = Место
column-number = №
column-rating = Рейтинг
column-rating-error = Погрешность
column-group = Группа
column-month = Месяц
column-mars-rate = Доля марсов
column-record = Рекорд
column-holder = Кто
more-rows = … и ещё { $rows }. Чтобы увидеть всё, добавьте --top 0.
heading-overview = Обзор
heading-mars = Марсы
heading-players = Турнирная таблица
heading-by-player = Игроки
heading-head-to-head = Личные встречи
heading-dice = Зары
heading-openings = Первые ходы
heading-violations = Нарушения
heading-left-out = Не учтены
overview-games = Прочитано партий
overview-counted = Учтено партий
overview-turns = Ходов
overview-turns-a-game = Ходов за партию
overview-starter = Выиграл начинавший
overview-oin = Оин
overview-mars = Марс
overview-draws = Ничьи
overview-resignations = Сдача
overview-drops = Отказ от удвоения
overview-forfeits = Техническое поражение
overview-walkovers = Неявка
overview-reported = Без записи ходов, не проверено
overview-matches = Сыграно матчей
overview-match-results = Из них не проверено
mars-rate = Марсов: { $mars } из { $games }, то есть { $rate } (95%-й интервал от { $low } до { $high }).
mars-money = За марс платят вдвое: из { $total } разыгранных на марсы пришлось { $part }.
mars-closeness = Насколько отстали проигравшие
mars-closeness-note = Сколько шашек успел выбросить проигравший в доигранных партиях: 0 — это марс, 14 — фотофиниш.
mars-stood = Где стоял получивший марс
mars-stood-note = Сколько шашек он не успел завести в дом. При 0 его мог спасти ещё один бросок.
players-unstaked = В деньгах не учтены партии без ставки: { $games }.
players-bad-stakes = Партий с непонятной ставкой, такой как «{ $stake }»: { $games }. В деньгах они не учтены. Пишите 1000 или 2,5 либо задайте --stake.
violations-none = Замечаний нет ни в одной партии.
violations-slips = Описок в записях: { $slips }. Игрокам они не засчитаны.
left-out = Не учтено: с ошибками — { $invalid }, недоигранных — { $unfinished }. Подробности покажет команда nardy check, а --include-invalid учтёт партии с ошибками, если известен результат.
left-out-mendable = Из них команда nardy fix может исправить { $count }, а --fix учтёт их, не меняя файлов.
left-out-slip = { $code }, можно исправить
left-out-of-csv = не учтены партии с ошибками или без результата: { $games }. Их список есть в других форматах
left-out-more = Здесь не перечислены ещё { games }.
dice-fair = Зары выглядят честными: отклонения не выходят за рамки случайности (бросков: { $rolls }).
dice-suspicious = Зары выглядят подозрительно: честные дали бы такие броски реже чем в одном таком отчёте из 20.
dice-too-few = Бросков слишком мало для вывода: нужно { $needed }, а есть { $rolls }.
dice-biased = Вывода о зарах нет: выборка смещена, и даже честные зары выглядели бы в ней странно.
dice-bias-mars = Здесь только партии с марсом, а их победителям куши выпадали чаще обычного. Проверьте все партии.
dice-bias-one-sided = Здесь только победы или только поражения одного игрока, а победителям куши выпадают чаще. Проверьте все партии.
dice-bias-passes = Не записано пропусков хода: { $turns }. Пропуск чаще бывает при куше, поэтому кушей в выборке меньше, чем выпало.
dice-player-doubles = { $name }: кушей { $share } (бросков: { $rolls }), а честные зары дают 16,7%.
dice-player-repeats = { $name }: повторов предыдущего броска { $share } (бросков: { $rolls }), а честные зары дают 5,1%.
dice-player-uneven = { $name }: броски (всего { $rolls }) слишком неравномерно распределены между 21 возможным.
dice-caution = Это довод, а не доказательство. То же бывает, если партии внесены дважды (попробуйте --dedupe) или отобраны по результату.
dice-everyone = Все
dice-verdict = { $verdict ->
        [odd] есть отклонение
        [few] мало бросков
        [biased] выборка смещена
       *[fair] в норме
    }
dice-method = Честные зары дают 16,7% кушей и 5,1% повторов предыдущего броска. Каждое p — вероятность такого отклонения у честных заров: по кушам, по всем 21 броску и по повторам. Когда игроков много, какое-то p мало случайно, и выводы это учитывают. Первый бросок партии не считается.
dice-faces = Грани
dice-faces-note = У честных заров каждая выпала бы примерно { $expected } { $expected ->
        [one] раз
        [few] раза
       *[many] раз
    }.
dice-rolls = Все 21 бросок
dice-rolls-note = У честных заров каждый куш выпал бы примерно { $double } { $double ->
        [one] раз
        [few] раза
       *[many] раз
    }, а каждый другой бросок — { $other }.

## Analysis

analysis-title = Длинные нарды: разбор
analysis-caveat = Это оценки модели, а не факты. Она выигрывает примерно 9 партий из 10 у игрока, следующего простым правилам, а с сильными людьми не сравнивалась, поэтому потери меньше 0,02 — дело вкуса. Эквити — это ожидаемые очки без куба, от -2 до 2. Потеря за ход — эквити, потерянное в среднем за невынужденный ход, а везение — эквити, которое принесли броски.
analysis-no-turns = Ходов для разбора нет.
analysis-no-result = У партии нет результата.
analysis-better = { $who } сыграли точнее.
analysis-level-play = Стороны сыграли примерно одинаково.
analysis-luckier = { $who } бросали удачнее.
analysis-level-luck = Везло примерно поровну.
analysis-illegal = Ход { $turn } не по правилам ({ $code }) и не оценивается: { $message }.
analysis-fault = В записи ошибка ({ $code }): { $message }.
analysis-stopped = Разбор заканчивается на ходе { $turn }.
analysis-costly = Ход { $turn }, { $who }, { $dice }: { $grade ->
        [blunder] зевок
        [mistake] ошибка
       *[good] неточность
    } ценой { $loss }
analysis-played = сыграно { $play }
analysis-best = лучше { $play }
analysis-not-rated = не по правилам
analysis-mars-suffered = Откуда взялся марс
analysis-mars-slipped = Где был упущен марс
analysis-mars-rose = { $who } начинали с риском марса { $from }, а закончили с { $to }.
analysis-mars-fell = После хода { $turn } { $who } имели { $from } шансов на марс, а закончили с { $to }.
analysis-dice = Зары
analysis-plays-of = Ходы { SideOf }
analysis-other = Поправки модели и ходы не по правилам
analysis-mars-play = Дороже всего обошёлся ход { $turn }, { $dice }: после { $made } вероятность марса стала { $chance }, а после { $best } была бы { $best_chance }.
analysis-mars-blameless = Ни один ход { SideOf } на это заметно не повлиял.
analysis-turns = Все ходы
analysis-cube = Куб
analysis-cube-misused = Куб использовали не по правилам, поэтому решения о нём не оцениваются.
analysis-cube-move = { $who } перед ходом { $turn } { $made ->
        [double] удвоили
        [take] приняли куб
        [beaver] ответили бивером
        [drop] отказались от куба
       *[no-double] не удвоили
    }: { $grade ->
        [blunder] зевок ценой { $loss }
        [mistake] ошибка ценой { $loss }
        [good] неточность ценой { $loss }
       *[right] верное решение
    }. Эквити удваивающего: без удвоения { $no_double }; если оно принято, { $double_take }; при отказе +1.
analysis-cube-run = Это удвоение упущено на ходах с { $first } по { $last } (всего: { $count }), и здесь потеря наибольшая.
analysis-resignation = Сдача
analysis-resigned = { $who } сдались невыгодно: { $grade ->
        [blunder] зевок
        [mistake] ошибка
       *[good] неточность
    } ценой { $loss }. Продолжение игры стоило { $play_on }, а сдача { $conceded }.
match-before = Матч до { $length }: { $white }, { $black }.{ $crawford ->
        [yes] {" "}Это партия Кроуфорда.
       *[no] {""}
    }
match-after = Победитель матча — { $name }, счёт { $score }.
mistakes-title = Самые дорогие ошибки
mistakes-title-of = Самые дорогие ошибки: { $name }
mistakes-none = Ни один ход ничего не потерял.
mistakes-question = Ход { SideOf }, бросок { $dice }
mistakes-cube = Куб у { SideOf }, на нём { $value }.
mistakes-reveal = Показать сделанный ход и лучший
analysis-rating-note = PR — это средняя потеря эквити за решение, умноженная на 500, с 95%-м интервалом. Чем меньше, тем лучше.
analysis-by-stage = PR по стадиям партии
analysis-odd-luck = { $name }: везение { $way ->
        [good] выше
       *[bad] ниже
    } ожидаемого на { $score } стандартной ошибки. С честными зарами такое бывает хоть у кого-то реже чем в одном таком отчёте из 50.
viewer-title = Длинные нарды: ход за ходом
viewer-first = Первый ход
viewer-previous = Предыдущий ход
viewer-next = Следующий ход
viewer-last = Конец партии
viewer-mistake = След. ошибка
viewer-earlier-mistake = Пред. ошибка
viewer-worst = Худший ход { SideOf }
viewer-games = Партии
viewer-stopped = Дальше партию воспроизвести нельзя.
viewer-action = { side } { $action ->
        [double] удваивают до { $value }
        [take] принимают куб
        [beaver] отвечают бивером
        [drop] отказываются от куба
        [forfeit] получают техническое поражение
       *[resign] сдаются
    }
viewer-verdict = { $grade ->
        [best] Лучший ход.
        [forced] Единственный ход.
        [illegal] Ход не по правилам, он не оценивается.
        [blunder] Зевок ценой { $loss }.
        [mistake] Ошибка ценой { $loss }.
       *[good] Неточность ценой { $loss }.
    }
viewer-mended = В записи есть описки (всего: { $slips }), и остаток партии это доказывает. Партия показана исправленной.
viewer-mend-changed = Здесь исправлена описка: в записи «{ $written }» вместо «{ $meant }».
viewer-mend-added = Здесь исправлена описка: в записи пропущено «{ $meant }».
viewer-mend-removed = Здесь исправлена описка: «{ $written }» записано дважды.
viewer-flip = Перевернуть
viewer-made = сделанный ход
viewer-best = лучший ход
viewer-pips = пипсов
viewer-remark = Комментарий: { $text }
column-choice = Решение
column-interval = Погрешность
column-decisions = Решений
column-best-plays = Лучших ходов
column-error-rating = PR
column-opening = Дебют
column-middle = Середина
column-ending = Концовка
column-cube-decisions = Решений
column-cube-errors = Ошибок
column-cube-loss = Потеряно эквити
column-luck-a-game = Везение за партию
column-luck-score = В стандартных ошибках
graph-win = белые выигрывают
graph-mars = белые ставят марс
graph-marsed = чёрные ставят марс
graph-axis = Ход (кружки — самые дорогие ошибки)

## Table headings

column-figure = Показатель
column-count = Число
column-share = Доля
column-player = Игрок
column-opponent = Соперник
column-side = Сторона
column-games = Партий
column-game = Партия
column-won-lost = Побед и поражений
column-mars = Марсы
column-points = Очки
column-net = Разница
column-per-game = Разница за партию
column-matches = Выиграно матчей
column-walkovers = Побед по неявке
column-reported = Партий без проверки
column-match-results = Матчей без проверки
column-money = Деньги
column-turns = Ходов
column-doubles = Куши
column-passes = Пасы
column-pips-lost = Сгорело пипсов
column-given = Поставлено
column-of-wins = Доля в победах
column-suffered = Получено
column-of-losses = Доля в поражениях
column-checkers-off = Выброшено шашек
column-not-home = Шашек вне дома
column-roll = Бросок
column-rolls = Броски
column-face = Грань
column-p-doubles = p для кушей
column-p-rolls = p для бросков
column-p-repeats = p для повторов
column-verdict = Вывод
column-play = Ход
column-position = Позиция после хода
column-starter-won = Побед
column-code = Замечание
column-errors = Ошибок
column-warnings = Предупреждений
column-findings = Всего
column-where = Где
column-why = Почему
column-error-rate = Потеря за ход
column-mistakes = Ошибки
column-blunders = Зевки
column-luck = Везение
column-value = Оценка
column-equity = Эквити
column-win = Победа
column-win-mars = Поставить марс
column-lose-mars = Получить марс
column-cause = Причина
column-swing = Вклад в шанс марса, %
column-turn = №
column-best = Лучше
column-loss = Потеря
column-white-wins = Шансы белых

## Схемы записи

cross-table-read = { $file }: результаты взяты из турнирной таблицы
layout-found = { $file }: прочитан по схеме, которую подтверждают правила. Её покажет `nardy inspect`
layout-toml = не удаётся прочитать схему: { $words }
layout-holes = `{ $pattern }` здесь не годится. В образце под этим ключом должно быть одно из: { $allowed }
layout-no-roll = в схеме не сказано, где броски. Укажите `dice` в `[fields]` или `roll` в `[lines]`
layout-no-steps = в схеме не сказано, где ходы. Укажите в `[fields]` `from` вместе с `to` или `die` либо `board`. Для текста и поля `move` укажите `step` в `[lines]`
assumed-no-names = найдены имена не всех игроков: не понято `{ $text }`
assumed-no-names-help = назовите их над партией: `Белые: Север` и `Чёрные: Юг`. Для журнала укажите в схеме `white` и `black`
assumed-likely-names = взяты самые вероятные имена игроков: `{ $text }` понято не полностью
assumed-likely-names-help = назовите их над партией: `Белые: Север` и `Чёрные: Юг`
assumed-listed-first = считается, что белыми играет названный первым: рядом с `{ $text }` не понят цвет
assumed-listed-first-help = напишите `Белые: Север` и `Чёрные: Юг` или укажите в схеме `[sides]`
assumed-first-is-white = считается, что белыми играет тот, кто ходит первым: не понято `{ $text }`
assumed-first-is-white-help = напишите над партией `Белые: Север` и `Чёрные: Юг`
assumed-sender-colour = считается, что цвет в `{ $text }` относится к автору сообщения
assumed-sender-colour-help = напишите над партией `Белые: Север` и `Чёрные: Юг`
assumed-mentioned-starter = `{ $text }` понято не полностью; считается, что здесь назван тот, кто ходит первым
assumed-mentioned-starter-help = напишите над ходами `Первый ход: Чёрные` или ставьте цвет перед каждым броском
assumed-no-cube = `{ $text }` считается замечанием, а не удвоением: ответ на него не найден
assumed-no-cube-help = напишите ниже ответ: `Чёрные принимают` или `Чёрные отказываются`
assumed-undeclined = «{ $text }» считается именем игрока, хотя после глагола оно, возможно, стоит в другом падеже
assumed-undeclined-help = напишите «Север — Юг 5:3» или свяжите оба написания через `--aliases`
assumed-rules = партия проверена по правилам по умолчанию: не понято `{ $text }`
assumed-rules-help = напишите `Правила: classic` или `Правила: sport` либо укажите `--rules`
syntax-other-hand = эта строка и другие ниже похожи на ходы, но записаны не так, как остальной файл
syntax-other-hand-help = если это партия, перенесите её в отдельный файл. Как прочитан этот файл, покажет `nardy inspect`
syntax-passed-over = не удаётся прочитать `{ $text }`, а без этого партия идёт не по правилам
syntax-passed-over-help = если это ход или его часть, запишите так же, как остальные. Если это замечание, уберите его, и будет видно нарушение
syntax-no-start = запись начинается с середины партии, с `{ $text }`
syntax-no-start-help = добавьте предыдущие ходы или тег `Позиция`. Если в журнале одновременно идёт очень много партий, отсортируйте его по партиям
syntax-other-board = записанная позиция не получается из предыдущей этим ходом
syntax-other-board-help = поищите пропущенную или переставленную строку. Как прочитаны позиции, покажет `nardy inspect`
no-layout-no-play = в файле не найдено бросков и ходов: никакие числа в нём не подходят к другим, как ходы к зарам
no-layout-no-play-help = в каждом ходе нужны и зары, и пункты: `6-5: 24/18 18/13`. Что найдено, покажет `nardy inspect`
no-layout-few-turns = форма записи незнакома, а ходов слишком мало, чтобы понять её
no-layout-few-turns-help = нужно 12 правильных ходов. Пишите ходы так: `6-5: 24/18 18/13`, или укажите `--layout`. Что найдено, покажет `nardy inspect`
no-layout-no-game = в файле есть броски и ходы, но партия в длинные нарды из них не складывается
no-layout-no-game-help = возможно, ходы пропущены или переставлены, или пункты пронумерованы незнакомым способом. Что найдено, покажет `nardy inspect`
no-layout-backgammon = в этом файле ходы коротких нард
no-layout-backgammon-help = nardy судит только длинные нарды. Что найдено, покажет `nardy inspect`
no-layout-two-readings = файл можно прочитать двумя способами, и партии получаются разные
no-layout-two-readings-help = выберите один с помощью `--layout`. Заготовку напишет `nardy inspect --format layout`
no-layout-xml = это файл XML, и партий в нём не найдено
no-layout-xml-help = переведите его в JSON: `xq . FILE | nardy check`. Что найдено, покажет `nardy inspect`
no-layout-yaml = это файл YAML, и партий в нём не найдено
no-layout-yaml-help = переведите его в JSON: `yq . FILE | nardy check`. Что найдено, покажет `nardy inspect`
no-layout-sql = это файл SQL, и партий в нём не найдено
no-layout-sql-help = загрузите его в базу, где есть его таблицы, и выведите таблицу ходов в CSV: `sqlite3 -csv -header :memory: '.read FILE' 'SELECT * FROM moves' | nardy check`. Что найдено, покажет `nardy inspect`

## nardy inspect

inspect-one-file = `--format layout` описывает один файл. Укажите только один
inspect-layout-title = Так nardy читает { $file }. Если нужно, поправьте схему и передайте её в --layout.
inspect-layout-guess = Прочитать { $file } не удалось, это лишь догадка. Поправьте схему и передайте её в --layout.
inspect-form-text = Текст
inspect-form-table = Таблица
inspect-form-objects = JSON или ключ=значение
inspect-known-form = { $form }. Форма записи знакома; в файле { games }.
inspect-protocol = { $form }. Это протокол, результаты найдены по расположению имён и счёта; в файле { games }.
inspect-found-layout = { $form }. Прочитан по схеме, которую подтверждают правила; в файле { games }.
inspect-given-layout = { $form }. Прочитан по заданной схеме; в файле { games }.
inspect-nothing = { $form }. Файл не прочитан: { $cause }. Ниже лишь догадка; `--format layout` выведет её, чтобы вы могли её поправить.
inspect-start-only = Просмотрено только начало файла.
inspect-falling = убывает, голова на { $head }
inspect-rising = возрастает, голова на { $head }
column-inspect-first-game = Первая партия
column-inspect-numbering = Нумерация
column-inspect-field = Поле
column-inspect-event = Событие
column-inspect-line-kind = Вид строки
column-inspect-role = Понято как
column-inspect-example = Пример
column-inspect-count = Сколько
column-inspect-spelling = Написание
column-inspect-first-turns = Первые ходы, у каждого своя нумерация
column-inspect-line = Строка
inspect-role-none = не используется
inspect-role-game = какая партия
inspect-role-number = номер хода
inspect-role-player = кто ходит
inspect-role-event = тип события
inspect-role-dice = зары
inspect-role-from = откуда
inspect-role-to = куда
inspect-role-die = зар одного шага
inspect-role-move = шаги
inspect-role-text = текст с ходами
inspect-role-board = позиция
inspect-role-white = Белые
inspect-role-black = Чёрные
inspect-role-winner = победитель
inspect-role-order = порядок строк
inspect-role-name = имя игрока
inspect-role-id = идентификатор
inspect-role-colour = цвет или место
inspect-role-result = результат
inspect-role-tag = тег
inspect-role-turn = бросок и ход
inspect-role-roll = бросок
inspect-role-step = шаг
inspect-role-repeat = повтор шага
inspect-role-players = называет игрока
inspect-role-statement = о партии
inspect-role-skip = не сыграно
inspect-role-undo = отмена шага
inspect-role-undo-move = отмена хода
inspect-role-double = удвоение
inspect-role-take = принятие
inspect-role-beaver = бивер
inspect-role-drop = отказ
inspect-role-resign = сдача
inspect-role-forfeit = техническое поражение
