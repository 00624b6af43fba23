pragma ComponentBehavior: Bound

import QtQuick

// What someone says, and what the player may reply.
Card {
    id: root

    required property Hud hud

    height: lines.y + lines.height + Ink.px(16)

    Rectangle {
        x: Ink.px(20)
        y: -height / 2
        width: speaker.width + Ink.px(28)
        height: 2 * Ink.px(16)
        radius: height / 2
        color: Ink.accent

        HudText {
            id: speaker
            anchors.centerIn: parent
            width: Math.min(implicitWidth, root.width - Ink.px(70))
            text: root.hud.speaker
            size: 16
            font.bold: true
            elide: Text.ElideRight
        }
    }

    Column {
        id: lines

        x: Ink.px(20)
        y: Ink.px(26)
        width: root.width - 2 * x
        spacing: Ink.px(5)

        HudText {
            width: lines.width
            bottomPadding: Ink.px(8)
            text: root.hud.speech
            size: 17
            color: Ink.pen
            lineHeight: 1.1
            wrapMode: Text.Wrap
        }

        Repeater {
            model: root.hud.replies.length

            Choice {
                required property int index

                objectName: "reply"
                width: lines.width
                key: root.hud.replyKeys[index] ?? ""
                text: root.hud.replies[index] ?? ""
                chosen: root.hud.replyChoice === index && !root.hud.byTouch
                large: root.hud.byTouch
                onClicked: root.hud.replyPressed(index)
            }
        }
    }
}
