pragma ComponentBehavior: Bound

import QtQuick

// What an author sees over the world while editing it.
Item {
    id: root

    required property Hud hud
    readonly property int margin: 10

    Plate {
        id: price
        anchors { top: parent.top; right: parent.right; margins: root.margin }
        width: cells.width + 20
        height: cells.height + 14
        visible: root.hud.priceCells.length > 0
        color: Ink.sheet

        Grid {
            id: cells
            anchors.centerIn: parent
            columns: 3
            columnSpacing: 12
            rowSpacing: 1

            Repeater {
                model: 15

                HudText {
                    required property int index
                    readonly property bool heading: index < 3 || index % 3 === 0

                    // An empty text has no width, and the grid would close up round it.
                    text: (root.hud.priceCells[index] || " ") + (root.hud.priceOver.includes(index) ? " ▲" : "")
                    size: 12
                    color: root.hud.priceOver.includes(index) ? Ink.warning
                         : heading || root.hud.priceStale ? Ink.faint : Ink.paper
                }
            }
        }
    }

    Column {
        anchors { bottom: parent.bottom; bottomMargin: root.margin; horizontalCenter: parent.horizontalCenter }
        spacing: 6

        Caption {
            anchors.horizontalCenter: parent.horizontalCenter
            widest: root.width - 2 * root.margin
            visible: text !== ""
            text: root.hud.error
            color: Ink.error
        }

        Caption {
            anchors.horizontalCenter: parent.horizontalCenter
            widest: root.width - 2 * root.margin
            visible: text !== ""
            text: root.hud.notice
            color: Ink.sheet
            ink: Ink.gold
            textSize: 14
        }

        Caption {
            anchors.horizontalCenter: parent.horizontalCenter
            widest: root.width - 2 * root.margin
            visible: text !== ""
            text: root.hud.hint
            textSize: 12
        }
    }
}
