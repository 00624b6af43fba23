pragma ComponentBehavior: Bound

import QtQuick

// Letters to spell a name with, by gamepad or by touch. A tap beside them gives up.
MouseArea {
    id: root

    required property Hud hud
    required property Menu menu
    readonly property int pitch: Math.min(Ink.px(60), (width - 48) / 8, (height - 60) / 6.5)
    readonly property int count: menu.letters.length

    onClicked: menu.back()

    Card {
        x: root.height > root.width ? (root.width - width) / 2 : 14
        y: root.height > root.width ? 14 : root.height - height - 14
        width: 8 * root.pitch + 28
        height: 6 * root.pitch + 32

        HudText {
            x: 22
            y: 14
            width: 8 * root.pitch - 16
            height: root.pitch
            text: root.menu.spelt === "" ? qsTr("Spell your name") : root.menu.spelt + "|"
            size: 22
            color: root.menu.spelt === "" ? Ink.pencil : Ink.pen
            font.bold: root.menu.spelt !== ""
            verticalAlignment: Text.AlignVCenter
            elide: Text.ElideLeft
        }

        Repeater {
            model: root.count + 2

            MouseArea {
                id: key

                required property int index
                readonly property bool wide: index >= root.count
                readonly property bool chosen: pressed || (index === root.menu.letter && !root.hud.byTouch)
                readonly property string label: !wide ? root.menu.letters[index].replace(" ", "␣")
                                              : index === root.count ? qsTr("Delete") : qsTr("Done")

                objectName: "letter:" + label
                x: 14 + root.pitch * (index % 8) * (wide ? 4 : 1)
                y: 18 + root.pitch * (1 + Math.floor(index / 8))
                width: root.pitch * (wide ? 4 : 1)
                height: root.pitch
                onClicked: root.menu.pressLetter(index)

                Rectangle {
                    anchors { fill: parent; margins: 3 }
                    radius: Ink.px(9)
                    color: key.chosen ? Ink.gold : Ink.fold
                    border { color: Ink.pen; width: key.chosen ? 3 : 0 }
                }

                HudText { anchors.centerIn: parent; text: key.label; size: 18; color: Ink.pen; font.bold: true }
            }
        }
    }
}
