pragma ComponentBehavior: Bound

import QtQuick

// The whole world from above, with a pin to travel to at each place.
Rectangle {
    id: root

    required property Hud hud
    required property Menu menu

    color: "#2f6f9b"
    clip: true

    HudText {
        anchors.centerIn: parent
        text: qsTr("Drawing the map")
    }

    Picture {
        id: chart
        anchors.centerIn: parent
        width: Math.min(root.width, root.height)
        height: width
        image: root.hud.chart

        Diamond {
            x: root.hud.goalSpot.x * chart.width
            y: root.hud.goalSpot.y * chart.height
            z: 2
            visible: root.hud.tracking
            size: 11
        }

        Rectangle {
            x: root.hud.playerSpot.x * chart.width - width / 2
            y: root.hud.playerSpot.y * chart.height - height / 2
            z: 3
            width: 14
            height: 14
            radius: 7
            color: "#e8503a"
            border { color: Ink.paper; width: 2 }
        }

        Repeater {
            model: root.visible ? root.menu.rows.length : 0

            MapPin {
                x: Math.round(row.spot.x * chart.width)
                y: Math.round(row.spot.y * chart.height)
                menu: root.menu
            }
        }
    }
}
