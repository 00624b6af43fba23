pragma ComponentBehavior: Bound

import QtQuick

// A fighter's level, health, mana, weapons and skills. A touch screen has the last two as buttons.
Plate {
    id: root

    required property Hud hud
    readonly property int inner: hud.byTouch ? Ink.px(240) : Math.max(Ink.px(280), hud.skills.length * (skillWidth + 4) - 4)
    property bool compact
    readonly property int skillWidth: 2 * Math.round((compact ? 19 : 27) * Math.sqrt(Ink.zoom))

    width: inner + 2 * Ink.px(10)
    height: lines.height + 2 * Ink.px(8)

    Column {
        id: lines
        anchors.centerIn: parent
        spacing: Ink.px(5)

        Item {
            width: root.inner
            height: level.height

            HudText { id: level; text: root.hud.level; size: 13; color: Ink.gold; font.bold: true }

            HudText {
                anchors { left: level.right; leftMargin: 8; right: parent.right; baseline: level.baseline }
                text: root.hud.weapon
                size: 12
                color: Ink.faint
                horizontalAlignment: Text.AlignRight
                elide: Text.ElideRight
            }
        }

        Rectangle {
            width: root.inner
            height: 3
            color: Ink.track

            Rectangle { width: root.inner * root.hud.experience; height: 3; color: Ink.gold }
        }

        Row {
            spacing: 4

            Meter { id: health; width: Math.round(root.inner * 0.58); amount: root.hud.health; ink: Ink.health; icon: "heart" }
            Meter { width: root.inner - health.width - 4; amount: root.hud.mana; ink: Ink.mana; icon: "drop" }
        }

        Row {
            topPadding: Ink.px(6)
            visible: !root.hud.byTouch
            spacing: 4

            Repeater {
                model: root.hud.skills.length

                Column {
                    id: skill

                    required property int index

                    spacing: 2

                    RoundButton {
                        id: face
                        width: root.skillWidth
                        button: root.hud.skills[Math.min(skill.index, root.hud.skills.length - 1)]
                        radius: 10
                        labelled: !root.compact
                        unit: 1 / Math.sqrt(Ink.zoom)
                    }

                    KeyCap {
                        anchors.horizontalCenter: parent.horizontalCenter
                        text: face.button.key
                        size: 11
                    }
                }
            }
        }

        Row {
            visible: !root.hud.byTouch && (root.hud.weaponsOwned & root.hud.weaponsOwned - 1) !== 0
            spacing: Ink.px(4)

            Repeater {
                model: 6

                Rectangle {
                    id: weapon

                    required property int index
                    readonly property bool held: root.hud.weaponHeld === index

                    width: Ink.px(44)
                    height: Ink.px(28)
                    visible: (root.hud.weaponsOwned >> index & 1) === 1
                    radius: Ink.px(6)
                    color: held ? Ink.gold : Ink.faint
                    border { color: Ink.accent; width: held ? 2 : 0 }

                    Picture {
                        anchors { right: parent.right; rightMargin: Ink.px(3); verticalCenter: parent.verticalCenter }
                        width: Ink.px(24)
                        height: width
                        image: root.hud.weaponPictures[weapon.index]
                    }

                    HudText {
                        x: Ink.px(5)
                        anchors.verticalCenter: parent.verticalCenter
                        text: weapon.index + 1
                        size: 12
                        color: Ink.night
                        font.bold: true
                    }
                }
            }
        }
    }
}
