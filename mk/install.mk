# The libraries, installation and the source archive.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
MANDIR ?= $(PREFIX)/share/man
OBJCOPY ?= objcopy

VERSION := $(shell sed -n 's/^.define TAQUIN_VERSION "\(.*\)"/\1/p' include/taquin.h 2>/dev/null)
SONAME  := libtaquin.so.$(firstword $(subst ., ,$(VERSION)))
SHARED  := $(BUILD)/libtaquin.so.$(VERSION)
ARCHIVE := $(BUILD)/taquin-$(VERSION).tar.gz

.PHONY: install dist test-install

# One object whose inner names are local, so that none can clash with a caller's.
$(BUILD)/libtaquin.a: $(LIBRARY_OBJECTS)
	@$(CC) -r -nostdlib -o $(BUILD)/libtaquin.o $^
	@$(OBJCOPY) --wildcard --keep-global-symbol='taquin_*' $(BUILD)/libtaquin.o
	@rm -f $@
	$(AR) rcs $@ $(BUILD)/libtaquin.o

$(SHARED): $(LIBRARY_OBJECTS)
	@$(LINK) -shared -Wl,-soname,$(SONAME) -Wl,--no-undefined -o $@ $^ $(LIBRARY_LIBS)

$(BUILD)/taquin.1: docs/taquin.1.in tools/manual.sh $(BUILD)/taquin
	@bash tools/manual.sh $(BUILD)/taquin $< >$@

install: $(BUILD)/taquin $(BUILD)/taquin.1 $(BUILD)/libtaquin.a $(SHARED) ## install under DESTDIR and PREFIX
	install -D $(BUILD)/taquin "$(DESTDIR)$(BINDIR)/taquin"
	install -D -m 644 include/taquin.h "$(DESTDIR)$(INCLUDEDIR)/taquin.h"
	install -D -m 644 $(BUILD)/taquin.1 "$(DESTDIR)$(MANDIR)/man1/taquin.1"
	install -d "$(DESTDIR)$(LIBDIR)/pkgconfig"
	install -m 644 $(BUILD)/libtaquin.a $(SHARED) "$(DESTDIR)$(LIBDIR)"
	ln -sf $(notdir $(SHARED)) "$(DESTDIR)$(LIBDIR)/$(SONAME)"
	ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/libtaquin.so"
	printf '%s\n' 'prefix=$(PREFIX)' 'libdir=$(LIBDIR:$(PREFIX)/%=$${prefix}/%)' \
	    'includedir=$(INCLUDEDIR:$(PREFIX)/%=$${prefix}/%)' '' 'Name: taquin' \
	    'Description: Scores and solves sliding-tile puzzles' 'Version: $(VERSION)' \
	    'Cflags: -I$${includedir}' 'Libs: -L$${libdir} -ltaquin' \
	    'Libs.private: $(LIBRARY_LIBS) -pthread' >"$(DESTDIR)$(LIBDIR)/pkgconfig/taquin.pc"

dist: ## make the source archive of the last commit
	@mkdir -p $(BUILD)
	git archive --prefix=taquin-$(VERSION)/ -o $(ARCHIVE) HEAD

test-install: dist ## install from the archive and from a clone, and use both
	bash tests/deploy/install.sh $(ARCHIVE)
