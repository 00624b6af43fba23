pragma ComponentBehavior: Bound

import QtQuick

// As many of a page's rows as there is room for, with the selected one always among them.
Item {
    id: root

    required property Menu menu
    required property real room
    readonly property int rowHeight: 32
    readonly property int total: menu.rows.length
    readonly property int shown: Math.min(total, Math.max(1, Math.floor(room / rowHeight)))
    readonly property int current: menu.current
    property int first: 0

    function follow(): void {
        first = Math.max(0, current - shown + 1, Math.min(first, current, total - shown));
    }

    height: shown * rowHeight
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
            menu: root.menu
        }
    }

    Rectangle {
        x: root.width + 2
        y: root.height * root.first / Math.max(1, root.total)
        width: 3
        height: root.height * root.shown / Math.max(1, root.total)
        visible: root.shown < root.total
        color: Ink.faint
    }
}
