#include "app/session/baseline_player.h"

#include "model/lab/surveys/confirmation.h"

#include <QThread>

namespace soundcheck {
namespace {

constexpr int idleMs = 500;
/// Most verdicts are decided within this many times the usual seeds.
constexpr int usualSeedsAhead = 2;

} // namespace

BaselinePlayer::BaselinePlayer(Document& document, Results& results, JobBoard& board,
                               QObject* parent)
    : QObject(parent),
      m_document(document),
      m_results(results),
      m_board(board),
      m_job(m_unseenBoard, {})
{
    m_idle.setSingleShot(true);
    m_idle.setInterval(idleMs);
    connect(&m_idle, &QTimer::timeout, this, &BaselinePlayer::play);
    connect(&board, &JobBoard::changed, this, &BaselinePlayer::follow);
}

void BaselinePlayer::follow()
{
    m_job.cancel();
    m_idle.stop();
    if (m_board.archive() && m_board.running().empty()) {
        m_idle.start();
    }
}

void BaselinePlayer::play()
{
    const Model* authority = m_document.game().authority;
    if (authority == nullptr || !m_document.setup().ripens() || !m_results.isFinal() ||
        m_results.comparison()->model.confirms) {
        return;
    }
    m_unseenBoard.setArchive(m_board.archive());
    m_job.start(
        [authority, quick = m_results.comparison()](const JobLink& link) {
            Question question = botQuestion(
                *quick, {.model = authority,
                         .seeds = usualSeedsAhead * authority->describe().defaultSeeds});
            question.presets.resize(1);
            Lab lab = link.lab;
            lab.cache.reset();
            lab.jobs = std::max(1, QThread::idealThreadCount() - 1); // One is left for the map.
            return compare(lab, question).seedCount();
        },
        [](int /*seeds*/) {});
}

} // namespace soundcheck
