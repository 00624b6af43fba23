pragma ComponentBehavior: Bound

import QtQuick

// Which keys or buttons work a menu. A touch screen needs none.
Row {
    id: root

    required property Hud hud
    required property list<string> meanings // To choose, to turn the page, to go back.
    property color ink: Ink.pencil

    visible: !hud.byTouch
    spacing: Ink.px(12)

    Repeater {
        model: 3

        Row {
            id: hint

            required property int index

            visible: root.meanings[index] !== ""
            spacing: Ink.px(5)

            KeyCap { text: root.hud.menuKeys[hint.index] ?? ""; size: 11 }

            HudText {
                anchors.verticalCenter: parent.verticalCenter
                text: root.meanings[hint.index] ?? ""
                size: 12
                color: root.ink
            }
        }
    }
}
