pragma ComponentBehavior: Bound
import QtQuick

// What someone says, and what the player may reply.
Plate {
    id: root

    required property Hud hud

    height: lines.height + 24
    color: Ink.sheet

    // Keeps clicks from the world behind it.
    MouseArea { anchors.fill: parent }

    Column {
        id: lines

        x: 14
        y: 12
        width: root.width - 28
        spacing: 4

        HudText {
            width: lines.width
            text: root.hud.speaker
            color: Ink.gold
            font { pixelSize: 15; bold: true }
            elide: Text.ElideRight
        }

        HudText {
            width: lines.width
            bottomPadding: 6
            text: root.hud.speech
            font.pixelSize: 15
            wrapMode: Text.Wrap
        }

        Repeater {
            model: root.hud.replies.length

            Rectangle {
                id: row

                required property int index

                width: lines.width
                height: reply.height + 10
                radius: 4
                color: Ink.track
                border { color: Ink.gold; width: root.hud.replyChoice === index ? 1 : 0 }

                HudText {
                    id: key

                    x: 8
                    y: 5
                    width: Math.max(implicitWidth, 12)
                    text: root.hud.replyKeys[row.index] ?? ""
                    color: Ink.gold
                    font.bold: true
                }

                HudText {
                    id: reply

                    x: key.x + key.width + 8
                    y: 5
                    width: row.width - x - 8
                    text: root.hud.replies[row.index] ?? ""
                    wrapMode: Text.Wrap
                }

                MouseArea {
                    anchors.fill: parent
                    onClicked: root.hud.replyPressed(row.index)
                }
            }
        }
    }
}
