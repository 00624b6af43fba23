pragma ComponentBehavior: Bound

import QtQuick

// A win or a find. It drops into place, and a win throws confetti. Nothing fades, since that would
// take a shader of its own.
Item {
    id: root

    required property Hud hud
    required property real widest
    readonly property real age: hud.momentAge
    readonly property list<color> confetti: ["#d9563c", "#ffd27d", "#3b9a94", "#e59aa6", "#fbf2df", "#7f9a4e"]

    // The same number from 0 to 1 for the same piece.
    function scatter(piece: int, salt: real): real {
        const wave = Math.sin(piece * 12.9898 + salt) * 437.585;
        return wave - Math.floor(wave);
    }

    width: banner.width
    height: banner.height

    Repeater {
        model: root.hud.momentGrand && root.age < 2.2 ? 44 : 0

        Rectangle {
            required property int index
            readonly property real flown: 1 - Math.exp(-3.2 * root.age)

            x: root.width / 2 + (root.scatter(index, 1) - 0.5) * (root.width + 520) * flown
            y: root.height / 2 + (root.scatter(index, 2) - 0.6) * 300 * flown + 55 * root.age * root.age
            width: 14 * Math.min(1, (2.2 - root.age) * 2)
            height: width * 0.6
            rotation: 360 * root.scatter(index, 3) + root.age * (index % 2 ? 260 : -260)
            antialiasing: true
            color: root.confetti[index % root.confetti.length]
        }
    }

    Rectangle {
        id: banner
        y: -Math.round(40 * Math.exp(-9 * root.age) * Math.cos(14 * root.age))
        width: 2 * Math.ceil(line.width / 2) + 2 * Ink.px(20)
        height: 2 * Math.ceil(line.height / 2) + 2 * Ink.px(root.hud.momentGrand ? 14 : 8)
        radius: Ink.px(20)
        color: Ink.paper
        border { color: Ink.gold; width: 4 }

        Row {
            id: line
            anchors.centerIn: parent
            spacing: Ink.px(14)

            Rectangle {
                id: disc
                anchors.verticalCenter: parent.verticalCenter
                width: 2 * radius
                height: width
                radius: Ink.px(root.hud.momentGrand ? 32 : 28)
                color: root.hud.momentIcon === "" ? Ink.fold : Ink.accent

                Glyph { anchors.centerIn: parent; name: root.hud.momentIcon; size: 34; ink: Ink.gold }
                Picture { anchors { fill: parent; margins: 4 } image: root.hud.momentPicture }
            }

            Column {
                anchors.verticalCenter: parent.verticalCenter

                HudText { text: root.hud.momentKind; color: Ink.accent; font.bold: true }

                HudText {
                    width: Math.min(implicitWidth, root.widest - disc.width - Ink.px(56))
                    text: root.hud.moment
                    size: root.hud.momentGrand ? 26 : 20
                    color: Ink.pen
                    font.bold: true
                    wrapMode: Text.Wrap
                }
            }
        }
    }
}
