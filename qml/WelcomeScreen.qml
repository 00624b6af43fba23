pragma ComponentBehavior: Bound

import QtQuick

// The first thing seen: the world's name, and what can be done with it.
Item {
    id: root

    required property Hud hud
    required property Menu menu
    readonly property bool stacked: width < Ink.px(860)

    Rectangle {
        anchors.horizontalCenter: parent.horizontalCenter
        y: Math.round(root.height * 0.06)
        width: 2 * Math.ceil(title.contentWidth / 2) + 72
        height: heading.height + 28
        radius: 26
        color: Ink.accent
        border { color: Ink.paper; width: 4 }

        Column {
            id: heading
            anchors.centerIn: parent

            HudText {
                anchors.horizontalCenter: parent.horizontalCenter
                text: qsTr("Welcome to")
                size: 17
                color: Ink.gold
                font.bold: true
            }

            HudText {
                id: title
                width: 2 * Math.floor(root.width / 2) - 104
                text: root.hud.title
                font { pixelSize: Math.max(20, Math.min(58, root.height / 12)); bold: true }
                fontSizeMode: Text.HorizontalFit
                minimumPixelSize: 20
                horizontalAlignment: Text.AlignHCenter
                elide: Text.ElideRight
            }
        }
    }

    Grid {
        anchors { bottom: keys.top; bottomMargin: Ink.px(14); horizontalCenter: parent.horizontalCenter }
        columns: root.stacked ? 1 : 3
        spacing: Ink.px(root.stacked ? 8 : 14)

        Repeater {
            model: root.menu.rows.length

            Card {
                id: card

                required property int index
                readonly property menuRow row: root.menu.rows[Math.min(index, root.menu.rows.length - 1)]
                readonly property bool chosen: index === root.menu.current

                objectName: "row:" + row.label
                width: root.stacked ? Math.min(Ink.px(440), root.width - 32) : Ink.px(270)
                height: Ink.px(root.stacked ? 84 : 104)
                color: chosen ? Ink.gold : Ink.paper
                border { color: chosen ? Ink.pen : Ink.fold; width: 3 }

                Rectangle {
                    id: disc
                    x: Ink.px(14)
                    anchors.verticalCenter: parent.verticalCenter
                    width: 2 * radius
                    height: width
                    radius: Ink.px(25)
                    color: card.chosen ? Ink.accent : Ink.fold

                    Glyph { anchors.centerIn: parent; name: card.row.icon; size: 26; ink: card.chosen ? Ink.paper : Ink.pen }
                }

                Column {
                    anchors { left: disc.right; right: parent.right; margins: Ink.px(12); verticalCenter: parent.verticalCenter }
                    spacing: 2

                    HudText { width: parent.width; text: card.row.label; size: 19; color: Ink.pen; font.bold: true }
                    HudText { width: parent.width; text: card.row.detail; size: 13; color: Ink.pen; wrapMode: Text.Wrap }
                }

                Pointable {
                    anchors.fill: parent
                    onPointedAt: root.menu.select(card.index)
                    onClicked: {
                        root.menu.select(card.index);
                        root.menu.choose();
                    }
                }
            }
        }
    }

    Plate {
        id: keys
        anchors { bottom: parent.bottom; bottomMargin: Ink.px(18); horizontalCenter: parent.horizontalCenter }
        width: hints.width + 2 * Ink.px(10)
        height: hints.height + 2 * Ink.px(5)
        visible: !root.hud.byTouch

        MenuKeys { id: hints; anchors.centerIn: parent; hud: root.hud; meanings: [qsTr("Choose"), "", ""]; ink: Ink.paper }
    }
}
