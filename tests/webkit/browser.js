// A WebKit window for WebDriver, run by gjs. WebKit's own MiniBrowser stores nothing on disk while it is automated.
imports.gi.versions.Gtk = '3.0';
imports.gi.versions.WebKit2 = '4.1';
const { Gtk, WebKit2 } = imports.gi;
const [profile] = ARGV;

Gtk.init(null);
const context = new WebKit2.WebContext({
  website_data_manager: new WebKit2.WebsiteDataManager({
    base_data_directory: `${profile}/data`,
    base_cache_directory: `${profile}/cache`,
  }),
});
context
  .get_cookie_manager()
  .set_persistent_storage(`${profile}/cookies.sqlite`, WebKit2.CookiePersistentStorage.SQLITE);
context.set_automation_allowed(true);

const view = new WebKit2.WebView({ web_context: context, is_controlled_by_automation: true });
view.get_settings().set_enable_write_console_messages_to_stdout(true);
const frame = new Gtk.Window({ default_width: 1180, default_height: 820, child: view });
frame.show_all();
view.grab_focus();
view.load_uri('about:blank');

context.connect('automation-started', (_, session) => {
  session.set_application_info(new WebKit2.ApplicationInfo());
  session.connect('create-web-view', () => view);
});
print('ready');
Gtk.main();
