pragma ComponentBehavior: Bound

import QtQuick

// A page of the menu: its rows on a card, with the world or its map beside them. On an upright
// screen the card takes the upper half, since the figure stands in the lower.
Item {
    id: root

    required property Hud hud
    required property Menu menu
    readonly property bool onMap: menu.page === Menu.Page.Map
    readonly property bool upright: height > width
    readonly property bool posing: [Menu.Page.Avatar, Menu.Page.Newcomer, Menu.Page.Shop].includes(menu.page)
    readonly property int margin: width < 600 ? 6 : 14
    readonly property int head: menu.tabbed ? bar.height : 0

    MenuTabs {
        id: bar
        width: root.width
        visible: root.menu.tabbed
        hud: root.hud
        menu: root.menu
    }

    FullMap {
        y: bar.height
        width: root.width
        height: root.height - y
        visible: root.onMap
        hud: root.hud
        menu: root.menu
        taken: root.upright ? Qt.size(0, sheet.y + sheet.height - y) : Qt.size(sheet.x + sheet.width, 0)
    }

    Card {
        id: sheet

        readonly property int padding: Ink.px(12)
        readonly property real share: !root.upright ? 1 : root.posing ? 0.47 : root.onMap ? 0.36 : 1
        readonly property int tallest: Math.max(Math.min(root.height, 320), root.height * share) - y - root.margin
        readonly property int foot: (detail.visible ? detail.height : 0) + (keys.visible ? keys.height + padding : 0)

        x: root.margin
        y: root.head + root.margin
        width: root.upright ? root.width - 2 * x : Math.min(root.width - 2 * x, Math.max(290, Math.min(Ink.px(400), root.width * 0.42)))
        height: rows.y + rows.height + foot + padding

        Item {
            id: heading
            x: sheet.padding
            y: sheet.padding
            width: sheet.width - 2 * x
            height: visible ? Math.max(Ink.px(42), 48) : 0
            visible: !root.menu.tabbed

            HudText {
                x: Ink.px(12)
                anchors.verticalCenter: parent.verticalCenter
                width: (purse.visible ? purse.x : leave.x) - x - 4
                text: root.hud.standing
                size: 21
                color: Ink.accent
                font.bold: true
                fontSizeMode: Text.HorizontalFit
                minimumPixelSize: 12
                elide: Text.ElideRight
            }

            Purse {
                id: purse
                anchors { right: leave.left; verticalCenter: parent.verticalCenter }
                visible: root.menu.page === Menu.Page.Shop
                color: Ink.night
                hud: root.hud
            }

            MouseArea {
                id: leave
                objectName: "leave"
                anchors.right: parent.right
                width: heading.height
                height: heading.height
                onClicked: root.menu.back()

                Glyph { anchors.centerIn: parent; name: "close"; ink: Ink.pencil }
            }
        }

        MenuRows {
            id: rows
            x: sheet.padding
            y: heading.y + heading.height
            width: sheet.width - 2 * x
            room: sheet.tallest - y - sheet.foot - sheet.padding
            hud: root.hud
            menu: root.menu
        }

        Picture {
            id: preview
            x: Ink.px(20)
            y: detail.y + 2
            width: Math.min(detail.height - 4, Ink.px(72))
            height: width
            visible: detail.visible && (root.menu.rows[root.menu.current]?.pictured ?? false)
            // With no row at all it is out of sight, and any picture will do.
            image: root.menu.rows[root.menu.current]?.picture ?? root.hud.pursePicture
        }

        HudText {
            id: detail
            x: preview.visible ? preview.x + preview.width + Ink.px(10) : Ink.px(24)
            y: rows.y + rows.height
            width: sheet.width - x - Ink.px(24)
            height: Ink.px(root.menu.page === Menu.Page.Journal ? 104 : root.upright ? 46 : 64)
            topPadding: Ink.px(8)
            visible: sheet.tallest > Ink.px(290) && root.menu.rows.some(row => row.detail !== "")
                     && !(root.upright && root.posing && root.menu.page !== Menu.Page.Shop)
            text: root.menu.rows[root.menu.current]?.detail ?? ""
            color: Ink.pencil
            wrapMode: Text.Wrap
            fontSizeMode: Text.VerticalFit
            minimumPixelSize: 11
            elide: Text.ElideRight
        }

        MenuKeys {
            id: keys
            anchors { left: parent.left; bottom: parent.bottom; leftMargin: Ink.px(22); bottomMargin: sheet.padding + 2 }
            visible: !root.hud.byTouch && width + Ink.px(30) < sheet.width
            hud: root.hud
            meanings: [qsTr("Choose"), root.menu.tabbed ? qsTr("Page") : "", qsTr("Back")]
        }
    }

    Loader {
        anchors.fill: parent
        active: root.menu.asking === Menu.Asking.Text && (root.hud.byTouch || root.hud.byGamepad)
        sourceComponent: LetterKeys { hud: root.hud; menu: root.menu }
    }
}
