pragma ComponentBehavior: Bound

import QtQuick

// As many of a page's rows as there is room for, with the selected one always among them. A drag
// scrolls them. A primary row stays under the rest.
Item {
    id: root

    required property Hud hud
    required property Menu menu
    required property real room
    readonly property int rowHeight: Math.max(Ink.px(36), hud.byTouch ? 46 : 0)
    readonly property int pinned: menu.rows[menu.rows.length - 1]?.primary ? 1 : 0
    readonly property int total: menu.rows.length - pinned
    readonly property int pinnedHeight: pinned * (rowHeight + Ink.px(16))
    readonly property int fit: Math.floor((room - pinnedHeight) / rowHeight)
    readonly property int markHeight: total > fit ? Ink.px(16) : 0
    readonly property int shown: Math.min(total, Math.max(1, Math.floor((room - pinnedHeight - markHeight) / rowHeight)))
    readonly property int current: menu.current
    property int first: 0

    function follow(): void {
        const row = current < total ? current : first;
        first = Math.max(0, row - shown + 1, Math.min(first, row, total - shown));
    }

    function scrollTo(row: int): void {
        first = Math.max(0, Math.min(row, total - shown));
        menu.select(Math.max(first, Math.min(current, first + shown - 1)));
    }

    height: shown * rowHeight + markHeight + pinnedHeight
    onCurrentChanged: follow()
    onShownChanged: follow()
    onTotalChanged: follow()

    Repeater {
        model: root.shown

        MenuLine {
            required property int index

            y: index * root.rowHeight
            width: root.width
            height: root.rowHeight
            number: root.first + index
            hud: root.hud
            menu: root.menu
            onDragged: rows => root.scrollTo(root.first - rows)
        }
    }

    MouseArea {
        y: root.shown * root.rowHeight
        width: root.width
        height: root.markHeight
        visible: root.first + root.shown < root.total
        onClicked: root.scrollTo(root.first + root.shown - 1)

        Glyph { anchors.centerIn: parent; name: "down"; size: 18; ink: Ink.accent }
    }

    Rectangle {
        x: root.width + 2
        y: root.shown * root.rowHeight * root.first / Math.max(1, root.total)
        width: 4
        height: root.shown * root.rowHeight * root.shown / Math.max(1, root.total)
        visible: root.shown < root.total
        radius: 2
        color: Ink.pencil
    }

    Loader {
        anchors.bottom: parent.bottom
        active: root.pinned > 0
        sourceComponent: MenuLine {
            width: root.width
            height: root.rowHeight + Ink.px(8)
            number: root.total
            hud: root.hud
            menu: root.menu
        }
    }
}
