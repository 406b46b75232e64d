EXTRA_DIST += tests/install/installed tests/install/run

# Installs from the tarball and from a clone, each into a prefix of its own.
.PHONY: check-install
check-install: dist
	$(srcdir)/tests/install/run $(abs_srcdir) $(abs_builddir)/$(distdir).tar.gz

installcheck-local:
	$(srcdir)/tests/install/installed '$(DESTDIR)$(bindir)' '$(DESTDIR)$(datadir)' '$(DESTDIR)$(mandir)'

# In a checkout, the tarball must hold every file that git does.
distcheck-hook:
	@test ! -e $(srcdir)/.git || git -C $(srcdir) ls-files | while read -r file; do \
	    test -e "$(distdir)/$$file" || { echo "$$file is not in the tarball" >&2; exit 1; }; \
	done
