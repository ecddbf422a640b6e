#include <doctest/doctest.h>

#include <radial/error.hpp>
#include <radial/files.hpp>
#include <radial/image.hpp>

#include "tests/support/files.hpp"
#include "tests/support/messages.hpp"

namespace radial::test {
namespace {

namespace fs = std::filesystem;

std::string names_found(const fs::path& location) {
  constexpr std::string_view kExtensions[] = {".csv"};
  std::string names;
  for (const Item& item : find_items(location, kExtensions)) names += item.name + ' ';
  return names;
}

TEST_CASE("files, folders and patterns give items in natural order") {
  const TempDir folder;
  for (const char* name :
       {"b10.csv", "b2.CSV", "notes.txt", ".hidden.csv", "sub/a.csv", "sub/.git/x.csv"}) {
    folder.write(std::string("run [1]/") + name, "");
  }
  const fs::path root = folder / "run [1]";
  fs::create_directory_symlink(root, root / "sub/loop");

  CHECK(names_found(root) == "b2 b10 sub/a ");
  CHECK(names_found(root / "b10.csv") == "b10 ");
  CHECK(names_found(root / "b*") == "b2 b10 ");
  CHECK(names_found(root / "*/?.csv") == "sub/a ");
  CHECK(names_found(root / "**/*.csv") == "b10 sub/a ");
  CHECK_HOLDS(message_of<Error>([&] { names_found(root / "*.wav"); }), "no file matches");
  CHECK_HOLDS(message_of<Error>([&] { names_found(root / "absent.csv"); }), "No such file");
}

TEST_CASE("placeholders in an output's path are filled in once") {
  const Item item{.name = "cats/{index}.v2", .path = "/in/cats/{index}.v2.jpg", .index = 4};
  CHECK(output_path("{folder}/{stem}-{index}-{frame}{1}.png", item, 12) ==
        "cats/{index}.v2-4-000012{1}.png");
  CHECK_HOLDS(message_of<UsageError>([&] { output_path("{stme}.png", item); }),
              "did you mean 'stem'?");
}

TEST_CASE("an atomic file appears whole at its commit, and otherwise leaves nothing") {
  const TempDir folder;
  const std::string file = folder.write("out.txt", "old");
  fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink(file, folder / "link");
  AtomicFile(file).write("abandoned");
  CHECK(read_bytes(file) == "old");

  AtomicFile out(folder / "link");
  out.stream() << std::string(100'000, 'a');
  out.write("b");
  CHECK(read_bytes(file) == "old");
  out.commit();
  CHECK(read_bytes(file) == std::string(100'000, 'a') + "b");
  CHECK(fs::status(file).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
  CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 2);
}

TEST_CASE("a full disk is an error") {
  CHECK_HOLDS(message_of<Error>([] { AtomicFile("/dev/full").write("x"); }), "No space left");
}

TEST_CASE("a pool reuses a buffer only once nobody holds it") {
  ImagePool pool;
  Image held = pool.take(5, 3);
  const uint8_t* first = held.pixels;
  CHECK(pool.take(5, 3).pixels != first);
  held = {};
  CHECK(pool.take(3, 5).pixels == first);
  CHECK_THROWS_AS(pool.take(60'000, 60'000), InputError);
}

}  // namespace
}  // namespace radial::test
