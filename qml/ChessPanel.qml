pragma ComponentBehavior: Bound

import QtQuick

// Whose move it is, the last moves, and what else can be done at the board. On an upright screen
// it lies under the board, in two columns.
Card {
    id: root

    required property Hud hud
    required property bool roomy
    required property bool upright
    readonly property int padding: Ink.px(14)

    height: columns.height + 2 * padding

    Grid {
        id: columns

        readonly property int each: root.upright ? (root.width - 3 * root.padding) / 2 : root.width - 2 * root.padding

        x: root.padding
        y: root.padding
        columns: root.upright ? 2 : 1
        spacing: root.padding

        Column {
            width: columns.each
            spacing: Ink.px(4)

            HudText {
                width: columns.each
                text: root.hud.chessTitle
                size: 13
                color: Ink.pencil
                elide: Text.ElideRight
            }

            HudText {
                width: columns.each
                text: root.hud.chessStatus
                size: 18
                color: Ink.accent
                font.bold: true
                wrapMode: Text.Wrap
            }

            HudText {
                width: columns.each
                height: Math.max(implicitHeight, Ink.px(104))
                topPadding: 4
                visible: root.roomy
                text: root.hud.chessMoves
                size: 13
                color: Ink.pen
                wrapMode: Text.Wrap
            }
        }

        Column {
            spacing: Ink.px(4)

            Repeater {
                model: root.hud.chessLabels.length

                Choice {
                    required property int index

                    objectName: "chessButton"
                    width: columns.each
                    key: root.hud.chessKeys[index] ?? ""
                    text: root.hud.chessLabels[index] ?? ""
                    chosen: root.hud.chessChoice === index && !root.hud.byTouch
                    large: root.hud.byTouch
                    onClicked: root.hud.chessButtonPressed(index)
                }
            }
        }
    }
}
