"""Where caches go."""

import sys

import pytest

from fairfight.sim.files import cache_folder
from fairfight.sim.native import keeping

linux = pytest.mark.skipif(sys.platform != "linux", reason="other systems have other places")


def test_a_chosen_folder_is_taken_as_it_is(monkeypatch, tmp_path):
    monkeypatch.setenv("FAIRFIGHT_CACHE_DIR", str(tmp_path / "mine"))
    assert cache_folder() == tmp_path / "mine"
    assert not any(tmp_path.iterdir())


@linux
def test_otherwise_it_is_among_the_users_caches(monkeypatch, tmp_path):
    monkeypatch.delenv("FAIRFIGHT_CACHE_DIR")
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    assert cache_folder() == tmp_path / ".cache" / "fairfight"
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "other"))
    assert cache_folder() == tmp_path / "other" / "fairfight"


@linux
def test_a_user_with_no_home_gets_no_folder_called_tilde(monkeypatch):
    for name in ("FAIRFIGHT_CACHE_DIR", "XDG_CACHE_HOME", "HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("pwd.getpwuid", {}.__getitem__)
    with pytest.raises(OSError, match="no home"):
        cache_folder()


def test_a_kept_kernels_path_fits_windows_for_a_user_with_a_long_name():
    folder = rf"C:\Users\{'n' * 100}\AppData\Local\fairfight\kernels"
    assert max(len(f"{folder}\\{keeping._file_name(kernel)}") for kernel in keeping.shipped_kernels()) < 260
