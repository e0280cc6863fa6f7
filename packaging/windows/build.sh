# shellcheck shell=bash

# Cross-builds for Windows: Qt from Debian's source package, once for each version and set of options, and then the desk.

# The same version as this machine's Qt, because its moc and rcc do the generating.
qt_version=$(dpkg-query --show --showformat='${source:Version}' qt6-base-dev)
qt_host=(-DQT_HOST_PATH=/usr -DQT_HOST_PATH_CMAKE_DIR="/usr/lib/$(dpkg-architecture --query DEB_HOST_MULTIARCH)/cmake")
qt_options=(
  -DQT_QMAKE_TARGET_MKSPEC=win32-g++ -DBUILD_SHARED_LIBS=ON -DBUILD_WITH_PCH=ON
  -DCMAKE_BUILD_TYPE=Release -DQT_USE_DEFAULT_CMAKE_OPTIMIZATION_FLAGS=ON
  '-DCMAKE_C_FLAGS_RELEASE=-O1 -DNDEBUG' '-DCMAKE_CXX_FLAGS_RELEASE=-O1 -DNDEBUG'
  -DQT_BUILD_EXAMPLES=OFF -DQT_BUILD_TESTS=OFF -DINPUT_opengl=no -DINPUT_openssl=no -DFEATURE_schannel=ON
  -DFEATURE_tabletevent=OFF # Debian leaves out wintab.h
  -DFEATURE_{pkg_config,dbus,sql,xml,concurrent,vulkan,direct2d1_1,tuiotouch,networklistmanager}=OFF
  -DFEATURE_{system_zlib,textodfwriter,mdiarea,colordialog,fontdialog,lcdnumber,dial,columnview,undoview}=OFF
)

cache=${XDG_CACHE_HOME:-$HOME/.cache}/counterfoil/windows
qt_download=$cache/source-$qt_version
qt_source=$qt_download/qt6-base
qt=$cache/qt-$qt_version-$(sha256sum <<<"${qt_options[*]}" | cut -c-12)

# Apt gets a list and a state of its own, so this needs no root and changes nothing in the system.
fetch_qt_source() {
  [[ -d $qt_source ]] && return
  local apt=$qt_download/apt
  local own=(-qq -o Dir::Etc::SourceList="$apt/sources.list" -o Dir::Etc::SourceParts=-
    -o Dir::State::Lists="$apt/lists" -o Dir::Cache="$apt")
  mkdir -p "$apt/lists/partial"
  # shellcheck disable=SC2016
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Origin: Debian' 'Identifier: Packages' |
    sort -u >"$apt/sources.list"
  if [[ ! -s $apt/sources.list ]]; then
    echo "Apt knows no Debian archive to take Qt's source from. As root, run: apt-get update" >&2
    return 1
  fi
  apt-get "${own[@]}" update
  (cd "$qt_download" && apt-get "${own[@]}" source --download-only "qt6-base=$qt_version")
  rm -rf "$apt" "$qt_source.part"
  dpkg-source --no-copy --extract "$qt_download"/*.dsc "$qt_source.part"
  mv "$qt_source.part" "$qt_source"
}

# An interrupted build goes on from where it stopped.
build_qt() {
  fetch_qt_source
  [[ -f $qt/complete ]] && return
  echo "Building Qt $qt_version for Windows into $qt. This is done once, and takes about 20 minutes of CPU."
  if [[ ! -f $qt.build/build.ninja ]]; then
    cmake -S "$qt_source" -B "$qt.build" -G Ninja --toolchain "$PWD/packaging/windows/mingw.cmake" \
      --install-prefix "$qt" "${qt_host[@]}" "${qt_options[@]}"
  fi
  cmake --build "$qt.build" --parallel "$(nproc)"
  cmake --install "$qt.build" --strip
  touch "$qt/complete"
  rm -rf "$qt.build"
}

# Builds the named targets of this project in build/windows.
build_for_windows() {
  # CMake would go on using the Qt that it found first.
  grep -qsxF "COUNTERFOIL_WINDOWS_QT:PATH=$qt" build/windows/CMakeCache.txt || rm -rf build/windows
  cmake -S . -B build/windows -G Ninja --toolchain "$PWD/packaging/windows/mingw.cmake" -DCOUNTERFOIL_DESK_ONLY=ON \
    -DCMAKE_FIND_ROOT_PATH="$qt" -DCOUNTERFOIL_WINDOWS_QT:PATH="$qt" -DCOUNTERFOIL_QT_SOURCE:PATH="$qt_source" \
    -DCOUNTERFOIL_QT_VERSION:STRING="$qt_version" "${qt_host[@]}" -DCMAKE_CXX_FLAGS=-Wa,-mbig-obj
  cmake --build build/windows --parallel 2 --target "$@"
}

project_version() {
  sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' build/windows/CMakeCache.txt
}

package_name() {
  echo "counterfoil-desk-$(project_version)-windows-x64"
}
