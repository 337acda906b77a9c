use robots_dfa::robots;

fn main() {
    robots!(text = "", layuot = small);
    robots!(text = "", layout = tiny, dialect = bing);
    robots!(text = "", agent = FooBot);
    robots!(text = "", agent = env!("AGENT"));
    robots!(text = "", explain, explain = off);
    robots!(text = "", origin = "example.com");
    robots!(text = "", crawlers = ["Firefox"]);
    robots_dfa::guard!(text = "", exempt = [previews]);
    robots_dfa::guard!(text = "", blocks = [seo]);
    robots_dfa::dfa!(text = "", agents = "FooBot");
    robots_dfa::guard!(text = "", agent = "FooBot");
}
