pragma ComponentBehavior: Bound

import QtQuick

// The pause menu's tabs, and a button to close it. Where their titles do not fit, only the chosen
// one has its own.
Rectangle {
    id: root

    required property Hud hud
    required property Menu menu
    readonly property list<string> icons: ["play", "map", "journal", "figure", "sliders", "keys", "friends"]
    readonly property bool titled: width >= Ink.px(850)

    height: Math.max(Ink.px(48), hud.byTouch ? 56 : 0)
    color: Ink.night

    MouseArea { anchors.fill: parent }

    Row {
        id: tabs
        x: 8

        Repeater {
            model: root.menu.titles

            MouseArea {
                id: tab

                required property int index
                required property string modelData
                readonly property bool chosen: index === root.menu.page

                objectName: "tab:" + modelData
                width: face.width + 2 * Math.floor(Math.min(Ink.px(13), root.width / 52, (root.width - root.height - 8) / 14 - Ink.px(10)))
                height: root.height
                onClicked: root.menu.open(index)

                Rectangle {
                    anchors { fill: parent; topMargin: 6; bottomMargin: 6 }
                    visible: tab.chosen
                    radius: Ink.px(10)
                    color: Ink.paper
                }

                Row {
                    id: face
                    anchors.centerIn: parent
                    spacing: Ink.px(6)

                    Glyph { name: root.icons[tab.index] ?? ""; ink: tab.chosen ? Ink.accent : Ink.faint }

                    HudText {
                        anchors.verticalCenter: parent.verticalCenter
                        visible: root.titled || (tab.chosen && root.width >= 420)
                        text: tab.modelData
                        size: 15
                        color: tab.chosen ? Ink.pen : Ink.faint
                    }
                }
            }
        }
    }

    HudText {
        anchors { left: tabs.right; right: close.left; margins: 8; verticalCenter: parent.verticalCenter }
        visible: width >= implicitWidth
        text: root.hud.standing
        color: Ink.faint
        horizontalAlignment: Text.AlignRight
    }

    MouseArea {
        id: close
        objectName: "close"
        anchors.right: parent.right
        width: root.height
        height: root.height
        onClicked: root.menu.close()

        Glyph { anchors.centerIn: parent; name: "close"; size: 22 }
    }
}
