pragma ComponentBehavior: Bound

import QtQuick

// The whole world from above, with a pin to travel to at each place.
Rectangle {
    id: root

    required property Hud hud
    required property Menu menu
    required property size taken // By the menu's card, at the left or at the top.

    color: "#2f6f9b"
    clip: true

    HudText {
        anchors.centerIn: chart
        text: qsTr("Drawing the map")
    }

    Picture {
        id: chart
        x: Math.round((root.width + root.taken.width - width) / 2)
        y: Math.round((root.height + root.taken.height - height) / 2)
        width: Math.min(root.width - root.taken.width, root.height - root.taken.height)
        height: width
        image: root.hud.chart

        Diamond {
            x: root.hud.goalSpot.x * chart.width
            y: root.hud.goalSpot.y * chart.height
            z: 2
            visible: root.hud.tracking
            size: Ink.px(13)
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

            Caption {
                anchors { right: parent.left; rightMargin: 2; verticalCenter: parent.verticalCenter }
                text: qsTr("You")
                textSize: 10
                padding: 10
                color: Ink.accent
            }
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
