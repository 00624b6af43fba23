pragma ComponentBehavior: Bound

import QtQuick

// A race's clock, and afterwards who came where.
Plate {
    id: root

    required property Hud hud

    width: 2 * Math.ceil(lines.width / 2) + 2 * Ink.px(16)
    height: lines.height + 2 * Ink.px(8)

    Column {
        id: lines
        anchors.centerIn: parent

        HudText {
            anchors.horizontalCenter: parent.horizontalCenter
            visible: text !== ""
            text: root.hud.raceClock
            size: 30
            font.bold: true
        }

        HudText {
            anchors.horizontalCenter: parent.horizontalCenter
            text: root.hud.raceClock === "" ? qsTr("Results") : root.hud.raceNote
            color: Ink.gold
            font.bold: true
        }

        Grid {
            columns: 3
            columnSpacing: Ink.px(18)

            Repeater {
                model: root.hud.raceResults.length

                HudText {
                    required property int index

                    width: Math.min(implicitWidth, Ink.px(170))
                    text: root.hud.raceResults[index] ?? ""
                    size: 16
                    elide: Text.ElideRight
                }
            }
        }
    }
}
