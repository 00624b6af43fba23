pragma ComponentBehavior: Bound

import QtQuick

// Half of the horizon, with a mark for each goal. The tracked goal waits at the edge when it is
// behind.
Plate {
    id: root

    required property Hud hud
    readonly property real reach: width / 2 - Ink.px(14)

    // From -1 at the left end to 1 at the right, and up to twice that behind.
    function sideOf(bearing: real): real {
        return ((bearing - hud.bearing + 540) % 360 - 180) / 90;
    }

    height: Ink.px(26)

    Repeater {
        model: [qsTr("N"), qsTr("NE"), qsTr("E"), qsTr("SE"), qsTr("S"), qsTr("SW"), qsTr("W"), qsTr("NW")]

        HudText {
            required property int index
            required property string modelData
            readonly property real side: root.sideOf(index * 45)

            x: Math.round(root.width / 2 + side * root.reach - width / 2)
            y: Math.round((root.height - height) / 2) - 1
            visible: Math.abs(side) <= 1 && (index % 2 === 0 || root.width >= Ink.px(140))
            text: modelData
            color: index % 2 ? Ink.faint : Ink.paper
            size: index % 2 ? 10 : 14
            font.bold: index % 2 === 0
        }
    }

    Rectangle {
        x: root.width / 2 - 1
        width: 2
        height: 4
        color: Ink.paper
    }

    Repeater {
        model: root.hud.goalBearings.length

        Diamond {
            required property int index
            readonly property bool tracked: index === 0 && root.hud.tracking
            // Reading the list copies it, so that is kept out of what changes in every frame.
            readonly property real bearing: root.hud.goalBearings[index] ?? 0
            readonly property real side: root.sideOf(bearing)

            x: Math.round(root.width / 2 + Math.max(-1, Math.min(1, side)) * root.reach)
            y: root.height - 2
            z: tracked ? 1 : 0
            visible: tracked || Math.abs(side) <= 1
            size: Ink.px(tracked ? 12 : 6)
            color: tracked ? Ink.gold : Ink.paper
        }
    }
}
