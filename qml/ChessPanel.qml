pragma ComponentBehavior: Bound

import QtQuick

// Whose move it is, the last moves, and what else can be done at the board.
Plate {
    id: root

    required property Hud hud
    required property bool roomy

    width: 216
    height: lines.height + 20
    color: Ink.sheet

    // Keeps clicks from the board behind it.
    MouseArea { anchors.fill: parent }

    Column {
        id: lines
        x: 10
        y: 10
        width: root.width - 20
        spacing: 4

        HudText {
            width: lines.width
            text: root.hud.chessTitle
            color: Ink.faint
            elide: Text.ElideRight
        }

        HudText {
            width: lines.width
            text: root.hud.chessStatus
            color: Ink.gold
            font { pixelSize: 16; bold: true }
            wrapMode: Text.Wrap
        }

        HudText {
            width: lines.width
            height: 112
            topPadding: 4
            visible: root.roomy
            text: root.hud.chessMoves
            font.pixelSize: 12
            wrapMode: Text.Wrap
        }

        Repeater {
            model: root.hud.chessLabels.length

            Rectangle {
                id: button

                required property int index

                width: lines.width
                height: 26
                radius: 4
                color: Ink.track
                border { color: Ink.gold; width: root.hud.chessChoice === index ? 1 : 0 }

                HudText {
                    anchors.verticalCenter: parent.verticalCenter
                    x: 8
                    text: root.hud.chessKeys[button.index] ?? ""
                    color: Ink.gold
                    font.bold: true
                }

                HudText {
                    anchors.verticalCenter: parent.verticalCenter
                    x: 36
                    text: root.hud.chessLabels[button.index] ?? ""
                }

                MouseArea {
                    anchors.fill: parent
                    onClicked: root.hud.chessButtonPressed(button.index)
                }
            }
        }
    }
}
