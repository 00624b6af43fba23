pragma ComponentBehavior: Bound

import QtQuick

// A fighter's level, health, mana, weapons and skills, under the monster that they face.
Column {
    id: root

    required property Hud hud
    readonly property int inner: 296

    spacing: 4

    Plate {
        width: root.inner + 20
        height: 48
        visible: root.hud.foe !== ""

        HudText { x: 10; y: 5; text: root.hud.foe; font.bold: true }
        Meter { x: 10; y: 25; width: root.inner; amount: root.hud.foeHealth; ink: Ink.foe }
    }

    Plate {
        width: root.inner + 20
        height: 138

        HudText { x: 10; y: 6; text: root.hud.level; color: Ink.gold; font.bold: true }

        HudText {
            anchors { right: parent.right; rightMargin: 10 }
            y: 7
            text: root.hud.weapon
            color: Ink.faint
            font.pixelSize: 12
        }

        Rectangle {
            x: 10
            y: 26
            width: root.inner
            height: 3
            color: Ink.track

            Rectangle { width: root.inner * root.hud.experience; height: 3; color: Ink.gold }
        }

        Meter { x: 10; y: 34; width: 176; amount: root.hud.health; ink: Ink.health }
        Meter { x: 190; y: 34; width: 116; amount: root.hud.mana; ink: Ink.mana }

        Repeater {
            model: 5

            Rectangle {
                id: skill

                required property int index
                readonly property real wait: root.hud.skillWaits[index] ?? 0

                x: 10 + 60 * index
                y: 55
                width: 56
                height: 48
                color: Ink.track

                Rectangle {
                    width: skill.width
                    height: Math.round(skill.height * skill.wait)
                    color: Ink.plate
                }

                HudText {
                    anchors.horizontalCenter: parent.horizontalCenter
                    y: 5
                    text: root.hud.skillKeys[skill.index] ?? ""
                    color: skill.wait > 0 ? Ink.faint : Ink.gold
                    font { pixelSize: 17; bold: true }
                }

                HudText {
                    anchors.horizontalCenter: parent.horizontalCenter
                    y: 29
                    text: root.hud.skillNames[skill.index] ?? ""
                    font.pixelSize: 11
                }
            }
        }

        HudText { x: 10; y: 112; text: qsTr("Weapons"); color: Ink.faint; font.pixelSize: 11 }

        Repeater {
            model: 6

            Rectangle {
                id: weapon

                required property int index
                readonly property bool owned: (root.hud.weaponsOwned >> index & 1) === 1
                readonly property bool held: root.hud.weaponHeld === index

                x: 70 + 40 * index
                y: 109
                width: 36
                height: 20
                color: held ? Ink.gold : owned ? Ink.track : "transparent"

                HudText {
                    anchors.centerIn: parent
                    text: weapon.owned ? weapon.index + 1 : "·"
                    color: weapon.held ? Ink.night : Ink.paper
                    font { pixelSize: 12; bold: true }
                }
            }
        }
    }
}
