"""The game's own few words in each language. Every sentence about Hearts comes from the library's narrator."""

# ruff: noqa: RUF001

HELP = """\
QS, 10h, the 4 ...  name the cards to play, pass, expose or bury; dimmed cards are not allowed
none, decline ...   expose nothing, decline the pass, claim the rest or answer a question
hint                show what the expert would do
review              grade your decisions, once the hand is over
undo                take back your last move
save [FILE]         save the game, to continue with --resume
scores              show the score sheet
rules               show this table's rules
quit                leave, without saving"""

_AYUDA = """\
reina de picas ...  nombra las cartas que juegas, pasas, expones o entierras; las atenuadas no valen
nada, renuncio ...  no expongas nada, renuncia al pase, reclama el resto o responde a una pregunta
hint                muestra lo que haría el experto
review              valora tus decisiones, al terminar la mano
undo                deshace tu última jugada
save [ARCHIVO]      guarda la partida, para seguir con --resume
scores              muestra la puntuación
rules               muestra las reglas de esta mesa
quit                sale sin guardar"""

_BANGZHU = """\
黑桃Q、QS ...       写出要出、传、亮或扣的牌；灰色的牌不能用
不亮、不传 ...      不亮牌、放弃传牌、摊牌或回答问题
hint                显示高手会怎么做
review              一局结束后点评你的决定
undo                撤回你的上一步
save [文件]         保存游戏，之后用 --resume 继续
scores              显示记分表
rules               显示本桌的规则
quit                退出，不保存"""

#: For each English text, its Spanish and its Chinese. Both are machine-translated.
_TRANSLATIONS = {
    HELP: (_AYUDA, _BANGZHU),
    "You": ("Tú", "你"),
    "Bot {}": ("Bot {}", "电脑{}"),
    "partner": ("pareja", "搭档"),
    "Hand": ("Mano", "局"),
    "Hand {}": ("Mano {}", "第{}局"),
    "Total": ("Total", "总分"),
    "Points": ("Puntos", "得分"),
    "Tricks": ("Bazas", "墩数"),
    "Cards": ("Cartas", "张数"),
    "Last trick": ("Baza anterior", "上一墩"),
    "This trick": ("Esta baza", "这一墩"),
    "Trick {}": ("Baza {}", "第{}墩"),
    "Jokers": ("Comodines", "鬼牌"),
    "Received": ("Recibidas", "收到"),
    "Buried": ("Enterradas", "扣下"),
    "Rules": ("Reglas", "规则"),
    "led": ("salió", "领出"),
    "won": ("ganó", "赢"),
    "cancelled": ("anulada", "抵消"),
    "reset": ("ajuste", "重置"),
    "kitty {}": ("pozo {}", "底牌{}"),
    "stock {}": ("mazo {}", "牌堆{}"),
    "carried {}": ("pendientes {}", "待定{}"),
    "hearts may be led": ("se puede salir con corazones", "可以领出红桃"),
    "hearts not broken": ("corazones sin romper", "红桃未破"),
    "play goes up the list": ("el turno sube por la lista", "出牌顺序自下而上"),
    "this hand's values": ("valores de esta mano", "本局分值"),
    "Type cards like QS or 10h. Type help for the commands.": (
        "Escribe cartas como «reina de picas» o «el 10». Escribe help para ver las órdenes.",
        "请输入牌，例如“黑桃Q”或“红桃10”。输入 help 查看命令。",
    ),
    "Type help for the commands.": ("Escribe help para ver las órdenes.", "输入 help 查看命令。"),
    "Press Enter for the next hand, or type review.": (
        "Pulsa Intro para la siguiente mano, o escribe review para repasar esta.",
        "按回车开始下一局，或输入 review 复盘。",
    ),
    "Press Enter to leave, or type review.": (
        "Pulsa Intro para salir, o escribe review para repasar la mano.",
        "按回车退出，或输入 review 复盘。",
    ),
    "Type quit to leave, or name the queen's suit too.": (
        "Escribe quit para salir, o indica también el palo de la reina.",
        "要退出请输入 quit，要出Q请同时写出花色。",
    ),
    "There is nothing to decide now.": ("Ahora no hay nada que decidir.", "现在不需要做决定。"),
    "Hint: {}.": ("Consejo: {}.", "提示：{}。"),
    "Next best, and roughly how much worse: {}.": (
        "Las siguientes, y cuánto peores son: {}.",
        "其次的选择，以及大约差多少：{}。",
    ),
    "A hand can be reviewed once it is over.": ("Una mano se repasa cuando termina.", "一局结束后才能复盘。"),
    "Going over your decisions...": ("Repasando tus decisiones...", "正在复盘你的决定……"),
    "Best or good: {} of {}.": ("Óptimas o buenas: {} de {}.", "最佳或不错的决定：{}个，共{}个。"),
    "Your last move is taken back.": ("Se deshizo tu última jugada.", "已撤回你的上一步。"),
    "You have no move to undo.": ("No tienes ninguna jugada que deshacer.", "你没有可以撤回的步骤。"),
    "Saved to {}. Continue it with --resume.": (
        "Guardada en {}. Sigue con --resume.",
        "已保存到 {}。可用 --resume 继续。",
    ),
}


def label(language: str, english: str, *values: object) -> str:
    """`english` in `language`, with `values` in its blanks."""
    spanish, chinese = _TRANSLATIONS[english]
    return {"es": spanish, "zh_CN": chinese}.get(language, english).format(*values)
