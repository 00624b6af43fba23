#pragma once

#include "app/Frames.h"
#include "e2e/Desktop.h"
#include "shell/MainWindow.h"
#include "support/Worlds.h"

#include <QtWidgets>

namespace sf::test {

/// Works the real window with the X server's own mouse and keyboard. It looks inside only to see
/// where things are on the screen, and to wait until the last step has shown.
class Author {
public:
    Author()
    {
        m_window.show();
        m_window.activateWindow();
        wait();
    }

    MainWindow& window() { return m_window; }
    const Runtime& runtime() { return m_window.game().runtime(); }
    const World& world() { return runtime().world(); }
    EditSession& session() { return m_window.author().editing(); }

    void send(const QString& commands)
    {
        xdotool(commands);
        wait();
    }

    void press(const QString& keys)
    {
        for (const QString& key : keys.split(' '))
            send("key " + key);
    }

    /// In place of what the field holds, and with Enter.
    void type(const QString& text)
    {
        press("ctrl+a");
        run("xdotool", {"type", "--delay", "1", "--", text});
        press("Return");
    }

    void point(QPoint at) { send(QString("mousemove %1 %2").arg(at.x()).arg(at.y())); }
    void point(Vec3 at) { point(onScreen(at)); }

    void click(auto at)
    {
        point(at);
        send("click 1");
    }

    /// Leaves the button down.
    void hold(Vec3 from, Vec3 to)
    {
        point(from);
        send("mousedown 1");
        point((from + to) / 2.0F);
        point(to);
    }

    void drag(Vec3 from, Vec3 to)
    {
        hold(from, to);
        send("mouseup 1");
    }

    /// Towards what is in the middle of the view.
    void zoom(int notches)
    {
        Viewport& view = m_window.game().viewport();
        point(view.mapToGlobal(QPoint(view.width() / 2, view.height() / 2)));
        send(QString("click --repeat %1 --delay 1 %2")
                 .arg(std::abs(notches))
                 .arg(notches > 0 ? 4 : 5));
    }

    void takeFromLibrary(const QString& name)
    {
        const auto listed = [this] { return !m_window.author().library().busy(); };
        play(m_window.game(), listed);
        press("slash");
        type(name);
        play(m_window.game(), listed);
    }

    void clickOn(const QString& name)
    {
        const QWidget* widget = m_window.findChild<QWidget*>(name);
        click(widget->mapToGlobal(widget->rect().center()));
    }

    void chooseFrom(const QString& button, const QStringList& items)
    {
        const QToolButton* found = nullptr;
        const auto shown = [&] {
            for (const QToolButton* each : m_window.findChildren<QToolButton*>())
                found = each->text().startsWith(button) && each->isVisible() ? each : found;
            return found != nullptr;
        };
        if (play(m_window.game(), shown))
            click(found->mapToGlobal(found->rect().center()));
        for (const QString& item : items) {
            QMenu* menu = nullptr;
            QAction* action = nullptr;
            const auto offered = [&] {
                menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
                for (QAction* each : menu ? menu->actions() : QList<QAction*>())
                    action = each->text().contains(item) ? each : action;
                return action != nullptr;
            };
            if (play(m_window.game(), offered))
                click(menu->mapToGlobal(menu->actionGeometry(action).center()));
        }
    }

    void setKey(const QString& key, const QString& value)
    {
        const auto* tree = m_window.findChild<QTreeWidget*>("Keys");
        const QRect row = tree->visualItemRect(tree->findItems(key, Qt::MatchRecursive).value(0));
        click(tree->viewport()->mapToGlobal(QPoint(row.right() - 40, row.center().y())));
        type(value);
    }

    /// For the manual, if PICTURES names a folder.
    void photograph(const QString& name)
    {
        if (!qEnvironmentVariableIsSet("PICTURES"))
            return;
        QTest::qWait(1500);
        m_window.picture().save(QDir(qEnvironmentVariable("PICTURES")).filePath(name + ".png"));
    }

private:
    QPoint onScreen(Vec3 at)
    {
        const Viewport& view = m_window.game().viewport();
        const Vec4 clip = session().camera().viewProjection() * Vec4(at, 1);
        return view.mapToGlobal(QPoint(qRound((1 + clip.x / clip.w) / 2 * view.width()),
                                       qRound((1 - clip.y / clip.w) / 2 * view.height())));
    }

    void wait()
    {
        QGuiApplication::sync();
        // The Inspector follows the selection after a moment.
        QTest::qWait(70);
        playFrames(m_window.game(), 2);
        QGuiApplication::sync();
        play(m_window.game(), [this] {
            const QWidget* dialog = QApplication::activeModalWidget();
            if (!(dialog ? dialog : &m_window)->isActiveWindow())
                return false;
            return session().holding || (!m_window.author().files().reading() &&
                                         (!session().active() || session().editor().settled()));
        });
    }

    WindowManager m_manager;
    MainWindow m_window{island(), RuntimeOptions{}, probeGraphics().value(),
                        Settings{.layout = Layout::Author}, QSize(1366, 768)};
};

} // namespace sf::test
