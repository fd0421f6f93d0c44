#pragma once

#include "core/data/match/doubt.h"
#include "core/foundation/error.h"
#include "core/foundation/files.h"

#include <gmock/gmock.h>

namespace sightline {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// A file of this project.
Path projectFile(const Path& relative);

/// A real file from ../shared/data, which is not part of the project.
Path realFile(const Path& relative);

#define SKIP_WITHOUT_REAL_FILES()                                                                                      \
    if (!std::filesystem::exists(realFile(".")))                                                                       \
    GTEST_SKIP() << "../shared/data is missing, so the tests against real files cannot run"

std::string contentOf(const Path& path);

/// A folder that is removed with everything in it.
class Scratch {
public:
    Scratch();
    ~Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    Path operator/(const Path& name) const { return m_path / name; }
    Path write(const Path& name, std::string_view content) const;

private:
    Path m_path;
};

std::vector<std::string> messagesOf(const Doubts& doubts);

/// The message with which `work` refuses its input.
std::string refusalOf(const std::function<void()>& work);

} // namespace sightline
