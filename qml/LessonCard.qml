pragma ComponentBehavior: Bound

import QtQuick

// The one control that is being taught. It gets a tick once it has been used.
Rectangle {
    id: root

    required property Hud hud
    required property real widest

    width: 2 * Math.ceil(line.width / 2) + 2 * Ink.px(16)
    height: 2 * Math.ceil(Math.max(text.height, Ink.px(24)) / 2) + 2 * Ink.px(10)
    radius: Ink.px(14)
    color: Ink.paper
    border { color: hud.lessonLearnt ? Ink.health : Ink.fold; width: 3 }

    Row {
        id: line
        anchors.centerIn: parent
        spacing: Ink.px(10)

        Row {
            id: keys
            anchors.verticalCenter: parent.verticalCenter
            spacing: Ink.px(4)

            Glyph {
                visible: root.hud.lessonLearnt || root.hud.lessonKeys.length === 0
                name: root.hud.lessonLearnt ? "tick" : root.hud.lessonIcon
                size: 24
                ink: root.hud.lessonLearnt ? Ink.health : Ink.accent
            }

            Repeater {
                model: root.hud.lessonLearnt ? 0 : root.hud.lessonKeys.length

                KeyCap {
                    required property int index

                    text: root.hud.lessonKeys[index] ?? ""
                }
            }
        }

        HudText {
            id: text
            anchors.verticalCenter: parent.verticalCenter
            width: Math.min(implicitWidth, root.widest - keys.width - Ink.px(44))
            text: root.hud.lesson
            size: 16
            color: Ink.pen
            wrapMode: Text.Wrap
        }
    }
}
