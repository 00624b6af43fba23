pragma ComponentBehavior: Bound

import QtQuick

// The gestures, in a ring. A click or a tap outside them closes it.
MouseArea {
    id: root

    required property Hud hud
    required property Menu menu
    readonly property int reach: Math.min(Ink.px(128), height * 0.33, width * 0.33)

    onClicked: menu.close()

    Repeater {
        model: root.menu.rows.length

        Rectangle {
            id: spoke

            required property int index
            readonly property menuRow row: root.menu.rows[Math.min(index, root.menu.rows.length - 1)]
            readonly property real angle: 2 * Math.PI * index / root.menu.rows.length
            readonly property bool chosen: index === root.menu.current && !root.hud.byTouch

            objectName: "row:" + row.label
            x: Math.round(root.width / 2 + Math.sin(angle) * root.reach - radius)
            y: Math.round(root.height / 2 - Math.cos(angle) * root.reach - radius)
            width: 2 * radius
            height: width
            radius: Math.round(root.reach * (chosen ? 0.43 : 0.38))
            color: chosen ? Ink.gold : Ink.paper
            border { color: chosen ? Ink.pen : Ink.fold; width: 3 }

            Column {
                anchors.centerIn: parent

                Glyph { anchors.horizontalCenter: parent.horizontalCenter; name: spoke.row.icon; size: 34; ink: Ink.accent }
                HudText { anchors.horizontalCenter: parent.horizontalCenter; text: spoke.row.label; color: Ink.pen; font.bold: true }
            }

            KeyCap { text: root.hud.byTouch || root.hud.byGamepad ? "" : spoke.row.value; size: 12 }

            Pointable {
                anchors.fill: parent
                onPointedAt: root.menu.select(spoke.index)
                onClicked: {
                    root.menu.select(spoke.index);
                    root.menu.choose();
                }
            }
        }
    }
}
