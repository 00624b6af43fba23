pragma ComponentBehavior: Bound

import QtQuick

// The pause menu: tabs along the top, rows down the left, and the world or its map beside them.
Item {
    id: root

    required property Hud hud
    required property Menu menu
    readonly property bool onMap: menu.page === Menu.Page.Map

    Rectangle {
        id: bar
        width: root.width
        height: 46
        color: Ink.night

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

                    width: Math.min(title.implicitWidth + 28, (root.width - 16) / root.menu.titles.length)
                    height: bar.height
                    onClicked: root.menu.open(index)

                    HudText {
                        id: title
                        anchors.centerIn: parent
                        text: tab.modelData
                        color: tab.chosen ? Ink.gold : Ink.faint
                        font.pixelSize: root.width < 540 ? 11 : 15
                    }

                    Rectangle {
                        anchors.bottom: parent.bottom
                        width: tab.width
                        height: 3
                        visible: tab.chosen
                        color: Ink.gold
                    }
                }
            }
        }

        HudText {
            anchors { left: tabs.right; right: parent.right; margins: 16 }
            anchors.verticalCenter: parent.verticalCenter
            visible: width > 90
            text: root.hud.standing
            color: Ink.faint
            horizontalAlignment: Text.AlignRight
            elide: Text.ElideRight
        }
    }

    Rectangle {
        id: sheet
        anchors { top: bar.bottom; bottom: parent.bottom }
        width: Math.round(Math.min(root.width, Math.max(260, Math.min(340, root.width * 0.38))))
        color: Ink.sheet

        MenuRows {
            id: rows
            x: 8
            y: 12
            width: sheet.width - 16
            room: sheet.height - y - (detail.visible ? 140 : 36)
            menu: root.menu
        }

        HudText {
            id: detail
            anchors { top: rows.bottom; bottom: keys.top; left: parent.left; right: parent.right }
            anchors { margins: 22; topMargin: 16; bottomMargin: 4 }
            visible: sheet.height > 300
            text: root.menu.rows[root.menu.current]?.detail ?? ""
            color: Ink.faint
            wrapMode: Text.Wrap
            elide: Text.ElideRight
        }

        HudText {
            id: keys
            anchors { left: parent.left; bottom: parent.bottom; leftMargin: 22; bottomMargin: 12 }
            text: root.hud.menuKeys
            color: Ink.faint
            font.pixelSize: 11
        }
    }

    FullMap {
        anchors { top: bar.bottom; bottom: parent.bottom; left: sheet.right; right: parent.right }
        visible: root.onMap
        hud: root.hud
        menu: root.menu
    }
}
