// Times a drag and its commit in the real window, and prints the medians as JSON.
// editing WORLD_FOLDER ROUNDS. It changes that world's files.

#include "commands/BareGame.h"
#include "editing/Edits.h"
#include "shell/MainWindow.h"
#include "widgets/Theme.h"

#include <QtWidgets>

#include <iostream>

namespace sf {
namespace {

class EditingBench {
public:
    explicit EditingBench(const LoadedWorld& loaded)
        : m_window(loaded.reading.playable().value(), {.preset = Preset::Low},
                   probeGraphics().value(), {.layout = Layout::Author}, QSize(1366, 768))
    {
        m_window.author().files().follow(loaded);
        m_window.show();
        until([this] { return m_session.active() && m_game.settled(); });
        const World& world = m_editor.world();
        const auto nearest = std::ranges::min_element(world.pieces, {}, [&](const Piece& piece) {
            constexpr float kHouseHeight = 6;
            return piece.bounds.size().y < kHouseHeight || piece.bounds.size().x < kHouseHeight
                       ? kInfinity
                       : glm::distance(piece.anchor(), world.places.front().at);
        });
        m_editor.select({m_editor.entryOfPiece(nearest - world.pieces.begin()).value()});
        m_session.frameSelection();
    }

    void round(int number)
    {
        const float way = number % 2 == 0 ? 1 : -1;
        rest();
        for (int frame = 0; frame < kFrames; ++frame)
            note("ordinary_frame_ms", [this] { frames(1); });
        m_window.author().checker().cancel();
        frames(kFrames / 2);
        for (int frame = 0; frame < kFrames; ++frame)
            note("quiet_frame_ms", [this] { frames(1); });
        m_window.author().checker().restart();
        const QPoint from = gizmoOnScreen();
        send(QEvent::MouseMove, from, Qt::NoButton);
        send(QEvent::MouseButtonPress, from, Qt::LeftButton);
        QPoint to = from;
        for (int frame = 0; frame < kFrames; ++frame) {
            to.rx() += qRound(2 * way);
            note("drag_frame_ms", [&] {
                send(QEvent::MouseMove, to, Qt::LeftButton);
                frames(1);
            });
        }
        note("price_ms",
             [this] { until([this] { return m_session.priceTag().price().has_value(); }); });
        note("rebuilt_ms", [&] {
            note("commit_ms", [&] {
                note("splice_ms", [&] { send(QEvent::MouseButtonRelease, to, Qt::NoButton); });
                frames(kFramesInFlight);
            });
            until([this] { return m_editor.settled(); });
        });
        saveFromOutside(way);
    }

    QJsonObject medians()
    {
        QJsonObject all;
        for (auto& [name, times] : m_times) {
            std::ranges::sort(times);
            all[name] = times[times.size() / 2];
        }
        return all;
    }

private:
    static constexpr int kFrames = 100;
    static constexpr int kFramesInFlight = 2;

    void until(const std::function<bool()>& done)
    {
        if (const Outcome<> played = playUntil(m_game, done); !played)
            qFatal("%s", qPrintable(played.error().message));
    }

    void frames(int count)
    {
        until([&] { return --count <= 0; });
    }

    void rest()
    {
        frames(10);
        until([this] { return m_game.steady() && !m_window.author().files().reading(); });
    }

    void note(const QString& name, const std::function<void()>& work)
    {
        QElapsedTimer timer;
        timer.start();
        work();
        m_times[name].push_back(timer.nsecsElapsed() / 1e6);
    }

    QPoint gizmoOnScreen() const
    {
        const Vec4 clip = m_session.camera().viewProjection() *
                          Vec4(m_editor.geometryOf(m_editor.selection().back()).pivot().value(), 1);
        return {qRound((1 + clip.x / clip.w) / 2 * m_game.viewport().width()),
                qRound((1 - clip.y / clip.w) / 2 * m_game.viewport().height())};
    }

    void send(QEvent::Type type, QPoint at, Qt::MouseButtons held)
    {
        QMouseEvent event(type, at, m_game.viewport().mapToGlobal(at),
                          type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton, held, {});
        QCoreApplication::sendEvent(&m_game.viewport(), &event);
    }

    /// The same kind of move as a text editor makes it.
    void saveFromOutside(float way)
    {
        m_window.author().files().documents().save();
        frames(20);
        rest();
        const Texts texts = m_editor.trial(nudging(m_editor, {way, 0, 0})).value();
        const Seed before = m_game.world()->fingerprint;
        note("reload_ms", [&] {
            for (const auto& [file, text] : texts) {
                QSaveFile out(QString::fromStdString(file));
                if (!out.open(QIODevice::WriteOnly) || out.write(text->c_str()) < 0 ||
                    !out.commit())
                    qFatal("Cannot write %s", file.c_str());
            }
            until([&] { return m_game.world()->fingerprint != before && m_editor.settled(); });
        });
    }

    MainWindow m_window;
    FrameLoop& m_game = m_window.game();
    EditSession& m_session = m_window.author().editing();
    Editor& m_editor = m_session.editor();
    std::map<QString, std::vector<double>> m_times;
};

} // namespace
} // namespace sf

int main(int count, char** arguments)
{
    sf::chooseSurfaceFormat(false);
    const QApplication application(count, arguments);
    sf::applyFont();
    const QStringList words = QApplication::arguments();
    sf::EditingBench bench(sf::loadWorld({words.value(1)}));
    for (int round = 0; round < words.value(2).toInt(); ++round)
        bench.round(round);
    std::cout << QJsonDocument(bench.medians()).toJson().toStdString();
}
