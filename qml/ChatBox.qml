pragma ComponentBehavior: Bound

import QtQuick

// The latest lines of chat, and under them the line being typed.
Plate {
    id: root

    required property Hud hud
    required property real widest
    required property real tallest

    width: hud.typing ? widest : Math.min(widest, log.widestLine + 20)
    height: Math.min(tallest, column.height + 12)
    visible: hud.typing || hud.chatLines.length > 0
    clip: column.height + 12 > tallest

    Column {
        id: column
        anchors { bottom: parent.bottom; bottomMargin: 6 }
        x: 10
        spacing: 6

        Column {
            id: log

            readonly property real widestLine: width

            spacing: 2

            Repeater {
                model: root.hud.chatLines.length

                Row {
                    id: line

                    required property int index

                    spacing: 8

                    HudText {
                        id: speaker
                        width: Math.min(implicitWidth, root.widest * 0.4)
                        text: root.hud.chatSpeakers[line.index] ?? ""
                        color: Ink.gold
                        elide: Text.ElideMiddle
                    }

                    HudText {
                        width: Math.min(implicitWidth, root.widest - speaker.width - 28)
                        text: root.hud.chatLines[line.index] ?? ""
                        wrapMode: Text.Wrap
                    }
                }
            }
        }

        Loader {
            active: root.hud.typing
            visible: active
            sourceComponent: ChatEntry {
                width: root.widest - 20
                hud: root.hud
            }
        }
    }
}
