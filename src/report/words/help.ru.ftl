# `--help` in Russian. `Help-COMMAND` says what a command does. An argument is `Help-COMMAND-NAME`, or else `Help-option-NAME`.

Help-usage = Вызов:
Help-commands = Команды
Help-arguments = Аргументы
Help-options = Ключи
Help-filters = Фильтры
Help-common = Общие ключи
Help-examples = Примеры:
Help-default = по умолчанию
Help-values = значения

Help-nardy = Судья и аналитик для записанных партий в длинные нарды
Help-nardy-ending =
    Примеры:
      nardy check клуб.txt                     найти ходы не по правилам
      nardy fix клуб.txt --diff                исправить описки
      nardy stats сезон -f html -o отчёт.html  отчёт за сезон
      nardy analyze партия.txt                 кто сыграл точнее и кому везло
      nardy explain six-block                  правило, на котором основано замечание

    Запись может быть совсем простой:
      Белые: Север
      Чёрные: Юг
      1. Белые 6-5: 24-18, 18-13
      2. Чёрные 3-1: 24-21, 21-20

    Код возврата: 0 — готово, 1 — check нашёл ошибку или она осталась после fix, 2 — неверный вызов или файл не прочитан.
Help-help = Показать справку по программе или по команде

## Arguments that several commands share

Help-option-help = Показать справку
Help-option-version = Показать версию
Help-option-subcommand = О какой команде
Help-option-rules = Свод правил вместо указанного в записях: classic или sport. Через запятую можно добавить opening=reroll|play, head=unplayable-double|three-doubles|opposing-head, larger-die=off|on, block-check=end-of-turn|every-step, block-release=ahead|home, last-roll=off|on
Help-option-output = Записать в файл. Он заменяется, только если работа завершилась успешно
Help-option-lang = Язык отчётов [по умолчанию: язык системы]
Help-option-color = Когда выделять цветом
Help-option-jobs = Число потоков. На результат оно не влияет [по умолчанию: все ядра]
Help-option-paths = Файлы и папки с партиями: текст, .csv, .xlsx, .ods, .mat, JSON, в том числе в .gz, .zip и .7z [по умолчанию: стандартный ввод]
Help-option-encoding = Кодировка файлов, например windows-1251, koi8-r или cp866 [по умолчанию: определяется сама]
Help-option-format = В каком виде вывести
Help-option-per = По строке на партию (game) или на ход (turn)
Help-option-excel = CSV для русского Excel: точка с запятой, десятичная запятая, и ничто не превращается в дату
Help-option-fix = Учесть исправления, которые доказывает nardy fix, не меняя файлов
Help-option-player = Только партии этого игрока. Если указать двоих — партии между ними
Help-option-since = Только партии начиная с этого дня, например 14.03.2026
Help-option-until = Только партии по этот день включительно
Help-option-game = Только партия с этим номером из каждого файла
Help-option-mars = Только партии, закончившиеся марсом
Help-option-dedupe = Отбросить партии, которые ход в ход повторяют другие
Help-option-aliases = Объединить имена одного игрока по строкам вида «Имя = другое, ещё одно»
Help-option-exact-names = Брать имена как написано: aB3x и Ab3X — разные игроки

## Commands

Help-check = Проверить партии и показать все ошибки
Help-check-strict = Считать неудачей и предупреждения, и непрочитанные файлы в папках
Help-check-failing = Не выводить в JSON партии без ошибок
Help-check-ending = Код возврата: 0 — ошибок нет, 1 — есть партия с ошибкой, 2 — неверный вызов или файл не прочитан.

Help-fix = Исправить описки, которые доказывает остаток партии
Help-fix-unproved = Исправить и то, что могло быть нарушением, например ход, подходящий к другому броску
Help-fix-diff = Показать изменения, а не исправленную запись
Help-fix-in-place = Заменить каждый файл, а исходный сохранить как ФАЙЛ.nardy-original
Help-fix-ending =
    В тексте, CSV и .mat меняются только исправленные ходы. Для книги Excel, архива и JSON выводится список правок, а исправленные партии выгружает nardy export --fix.

    Код возврата: 0 — ошибок не осталось, 1 — остались, 2 — неверный вызов или файл не прочитан.

Help-stats = Составить турнирную таблицу, шахматку, рейтинг, сводку марсов и другое
Help-stats-table = Какие таблицы показать [по умолчанию: все, а в CSV — players]
Help-stats-title = Заголовок отчёта [по умолчанию: название турнира]
Help-stats-stake = Ставка за очко вместо указанной в записях
Help-stats-include-invalid = Учесть и партии с ошибками, как неподтверждённые
Help-stats-top = Сколько строк показывать в списках, 0 — все [по умолчанию: 20 в тексте, 5000 на странице, иначе все]
Help-stats-sort = Порядок игроков

Help-show = Нарисовать доску после одного хода или после каждого
Help-show-turn = Доска после этого хода, 0 — начальная [по умолчанию: после последнего]
Help-show-all = Доска после каждого хода
Help-show-side = С чьей стороны смотреть на доску

Help-export = Выгрузить партии или ходы в JSON Lines, CSV, чистую запись или .mat

Help-moves = Перечислить допустимые ходы в позиции
Help-moves-dice = Бросок, например 6-5
Help-moves-position = Шашки белых, черта и шашки чёрных, каждая сторона в своей нумерации
Help-moves-side = Чей ход
Help-moves-rank = Расставить ходы от лучшего к худшему, с оценкой шансов
Help-moves-depth = Глубина для --rank: при 2 перебираются и все ответы на лучшие ходы
Help-moves-batch = Отвечать на каждую строку JSON из стандартного ввода, как судья для игрового сервера
Help-moves-perft = Сосчитать листья дерева игры через столько ходов

Help-simulate = Создать партии, играя с самим собой
Help-simulate-games = Сколько партий
Help-simulate-seed = При одном и том же числе партии одинаковы на любом компьютере
Help-simulate-white = Кто играет белыми: random ходит наугад, best делает лучший по оценке ход
Help-simulate-black = Кто играет чёрными

Help-analyze = Оценить, как сыграла каждая сторона и кому везло
Help-analyze-depth = При 1 оценивается позиция после хода, при 2 — ещё и все ответы, что медленнее
Help-analyze-turns = Перечислить все ходы и в тексте, как в HTML и JSON
Help-analyze-summary = Только таблица по игрокам

Help-explain = Объяснить правило, на котором основано замечание, с примером
Help-explain-code = Код замечания [по умолчанию: перечислить все]

Help-schema = Вывести схему JSON
Help-schema-kind = Для какого вывода [по умолчанию: для всех]

Help-completions = Вывести сценарий автодополнения команд nardy
Help-completions-shell = Для какой оболочки

Help-man = Вывести страницу руководства man
